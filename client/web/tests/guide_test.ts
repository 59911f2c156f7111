import assert from "node:assert/strict";
import { rulesIn } from "@/rules/guide.ts";

Deno.test("a guide loses its title and the terminal's part, however it was saved", () => {
  const guide = "\ufeff# Go\r\n\r\nSurround.\r\n\r\n## In a Terminal \r\n\r\nPress p.\r\n";
  assert.equal(rulesIn("go", guide), "Surround.");
});

Deno.test("release 0.1's headings end the rules of our own games only", () => {
  const headings = {
    "dream-duel": "Moves as text",
    "seven-wonders-duel": "Reading the board",
    "splendor-duel": "On the board",
  };
  for (const [game, heading] of Object.entries(headings)) {
    const guide = `Win.\n\n## ${heading}\n\nPress p.`;
    assert.equal(rulesIn(game, guide), "Win.");
    assert.equal(rulesIn("go", guide), guide);
  }
});
