import assert from "node:assert/strict";
import { type Filter, filtered, NO_FILTER, type Section } from "@/rules/reference.ts";

const entry = (name: string, line: string, more = {}) => ({ name, drawing: null, lines: [line], ...more });
const SECTIONS: Section[] = [
  {
    title: "Level 1",
    entries: [
      entry("Level 1 blue card", "Cost: 2 red.", { family: "blue", isSeen: true, places: ["Covered."] }),
      entry("Level 1 white card", "Cost: 2 blue.", { isSeen: false, places: ["Covered."] }),
    ],
  },
  { title: "Level 2", entries: [entry("Level 2 red card", "Cost: 1 pearl.", { isSeen: false })] },
  { title: "Places", entries: [entry("Wayfarer's Gate", "No power.")] },
];

function found(filter: Partial<Filter>): string[] {
  return filtered(SECTIONS, { ...NO_FILTER, ...filter }).flatMap(({ entries }) =>
    entries.map(({ name }) => name)
  );
}

Deno.test("a search goes by the starts of words, and puts a matching name first", () => {
  assert.deepEqual(found({ words: "red" }), ["Level 2 red card", "Level 1 blue card"]);
});

Deno.test("words are one phrase if an entry has that, and otherwise may be anywhere", () => {
  assert.deepEqual(found({ words: "level 2 red" }), ["Level 2 red card"]);
  assert.deepEqual(found({ words: "pearl red" }), ["Level 2 red card"]);
});

Deno.test("case, spaces and punctuation make no difference to a search", () => {
  for (const words of ["  WAYFARER’S   gate ", "wayfarers", "(gáte"]) {
    assert.deepEqual(found({ words }), ["Wayfarer's Gate"]);
  }
});

Deno.test("filters add up, and what is never hidden is neither seen nor unseen", () => {
  assert.deepEqual(found({ sight: "unseen" }), ["Level 1 white card", "Level 2 red card"]);
  assert.deepEqual(found({ sight: "unseen", section: "Level 2" }), ["Level 2 red card"]);
  assert.deepEqual(found({ family: "blue", words: "blue" }), ["Level 1 blue card"]);
});
