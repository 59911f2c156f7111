import assert from "node:assert/strict";
import { ago, shortSpan, spellSpan } from "@/ui/times.ts";

Deno.test("time that is left has two units at most, and is rounded up", () => {
  const spans = [3 * 86_400 - 5, 86_401, 86_400, 3_601, 61, 60, 0.2].map(spellSpan);
  assert.deepEqual(spans, [
    "3 days",
    "1 day 1 hour",
    "1 day",
    "1 hour 1 minute",
    "2 minutes",
    "1 minute",
    "1 second",
  ]);
  assert.equal(shortSpan(2.5 * 86_400), "2d 12h");
});

Deno.test("an age is rounded down, and a clock that was set back gives none below zero", () => {
  const ages = [-5_000, 59_000, 7_199_000, 2 * 86_400_000].map((now) => ago(0, now));
  assert.deepEqual(ages, ["a moment ago", "a moment ago", "1 hour ago", "2 days ago"]);
});
