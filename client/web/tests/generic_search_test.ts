import assert from "node:assert/strict";
import { byVerb, matching } from "@/games/generic/search.ts";

Deno.test("a search forgives order, case and spacing, and puts an exact match first", () => {
  const actions = ["take a1 b2", "build lumber_yard", "take a1"];
  assert.deepEqual(matching(actions, "\ufeff YARD  lumber"), ["build lumber_yard"]);
  assert.deepEqual(matching(actions, "Take A1"), ["take a1", "take a1 b2"]);
  assert.deepEqual(matching(actions, " "), actions);
});

Deno.test("actions with a first word of their own share one group", () => {
  const groups = [...byVerb(["pass", "take a", "e4", "take b"])];
  assert.deepEqual(groups, [["", ["pass", "e4"]], ["take", ["take a", "take b"]]]);
});
