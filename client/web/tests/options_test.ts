import assert from "node:assert/strict";
import { fillOptions, optionsToSend } from "@/ui/options.ts";
import { termsOf } from "@/ui/terms.ts";

const OLDER = { title: "Dream Duel", summary: "", options: {} };
const TODAY = { ...OLDER, options: { edition: ["1", "2"] }, later_options: ["edition"] };

Deno.test("a new Dream Duel is of the second edition only where the server lists it", () => {
  assert.deepEqual(fillOptions("dream-duel", TODAY), { edition: "2" });
  assert.deepEqual(fillOptions("dream-duel", { ...TODAY, options: { edition: ["1"] } }), { edition: "1" });
  for (const about of [OLDER, undefined]) assert.deepEqual(fillOptions("dream-duel", about), {});
});

Deno.test("a room with no edition is of the first, which is named to the player and never sent", () => {
  const options = fillOptions("dream-duel", TODAY, {});
  assert.deepEqual(options, { edition: "1" });
  assert.deepEqual(optionsToSend(TODAY, options), {});
  assert.deepEqual(optionsToSend(TODAY, { edition: "2" }), { edition: "2" });
  assert.deepEqual(termsOf({ game: "dream-duel", options: {}, clock: null }), ["First edition", "No clock"]);
});
