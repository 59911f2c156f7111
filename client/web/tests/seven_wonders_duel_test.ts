import assert from "node:assert/strict";
import { spellings } from "@/games/seven_wonders_duel/names.ts";
import { splitStacks } from "@/games/seven_wonders_duel/stacks.ts";

Deno.test("a name gives up whole words before it is hyphenated or abbreviated", () => {
  assert.deepEqual(spellings("Port"), ["Port"]);
  assert.deepEqual(spellings("Clay Pit"), ["Clay Pit"]);
  assert.deepEqual(spellings("The Statue of Zeus"), ["The Statue of Zeus", "Statue of Zeus", "Zeus"]);
  assert.equal(spellings("The Hanging Gardens").at(-1), "H. Gardens");
  assert.deepEqual(spellings("Chamber of Commerce"), [
    "Chamber of Commerce",
    "Commerce",
    "Com\xadmerce",
    "Commer.",
  ]);
});

Deno.test("a long stack is split evenly, and takes the room of an empty one before it grows deeper", () => {
  const city = [{ colour: "grey", cards: [] }, { colour: "blue", cards: [..."abcdefg"] }];
  const split = (depth: number, width: number) =>
    splitStacks(city, depth, width).map((stack) => stack.cards.join(""));
  assert.deepEqual(split(7, 9), ["", "abcdefg"]);
  assert.deepEqual(split(6, 9), ["", "abcd", "efg"]);
  assert.deepEqual(split(2, 4), ["ab", "cd", "ef", "g"]);
  assert.deepEqual(split(2, 3), ["abc", "de", "fg"]);
  assert.deepEqual(split(1, 0), ["abcdefg"]);
});
