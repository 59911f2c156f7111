import assert from "node:assert/strict";
import { shortened } from "@/ui/words.ts";

Deno.test("a long name is cut between characters, and keeps its number", () => {
  assert.equal(shortened("Standard rival"), "Standard rival");
  assert.equal(shortened("Bartholomew Featherstonehaugh"), "Bartholomew…");
  assert.equal(shortened("🎲".repeat(40)), `${"🎲".repeat(12)}…`);
  assert.equal(shortened("Bartholomew (2)"), "Bartholo… (2)");
});
