import assert from "node:assert/strict";
import { startMove } from "@/games/dream_duel/builder.ts";
import type { DreamScene } from "@/games/dream_duel/position.ts";
import { describeClash, fateOf, lastMove, whyNoSpark } from "@/games/dream_duel/words.ts";
import type { Clash, View } from "@/protocol/dream_duel_view.ts";

const place = (name: string, terrain: string, power: string | null) => (
  { name, terrain, power, copies: 4, ratings: { age: 3, height: 4 } }
);
const CATALOGUE = {
  terrains: { castle: { beats: "city" }, coast: { beats: "castle" }, market: { beats: "coast" } },
  powers: { twin: { text: "+3." }, lost: { text: "+1." } },
  places: {
    keeps: place("Sister Keeps", "castle", "twin"),
    harbour: place("Sunken Harbour", "coast", "lost"),
    gate: place("Wayfarer's Gate", "market", null),
  },
};

/** Ben has called Age, and Ana is looking. */
function sceneWith({ locked = [false, false], sparks = 3, ...rest }, view: Partial<View> = {}): DreamScene {
  const sides = locked.map((each) => ({ locked: each, sparks }));
  return {
    catalogue: CATALOGUE,
    view: { called: "age", caller: 1, hand: ["keeps", "harbour"], lock: null, sides, ...view },
    names: ["Ana", "Ben"],
    viewer: 0,
    near: 0,
    ...rest,
  } as unknown as DreamScene;
}

Deno.test("the last move is right whoever locks first", () => {
  const lock = { card: "keeps", spark: true, rating: null, from_discard: false };
  assert.equal(lastMove(sceneWith({})), "Ben called Age.");
  assert.equal(lastMove(sceneWith({ locked: [false, true] })), "Ben called Age and locked a card.");
  assert.equal(
    lastMove(sceneWith({ locked: [false, true] }, { caller: 0 })),
    "You called Age. Ben locked a card.",
  );
  assert.equal(lastMove(sceneWith({}, { lock })), "You locked Sister Keeps with a Spark.");
  assert.equal(lastMove(sceneWith({ isReplay: true }, { lock })), "Ana locked Sister Keeps with a Spark.");
});

Deno.test("a Lost card in the hand and one in the discard are different choices", () => {
  const start = startMove(
    sceneWith({ sparks: 1, actions: ["lock keeps", "lock harbour", "lock harbour spark"] }),
  );
  const held = start.choose("hand 1");
  assert.deepEqual(held.choices, ["discard", "hand 0", "hand 1"]);
  assert.equal(
    held.proposal?.preview,
    "Lock Sunken Harbour (Age 3) with no Spark. It gets +1 against Castle, and Market gets +1 against it.",
  );
  assert.equal(
    held.choose("discard").proposal?.preview,
    "Lock Sunken Harbour (Age 3) with your last Spark. Lost: +1.",
  );
  assert.equal(held.choose("hand 1").key, start.key);
});

Deno.test("a card that takes no Spark says why", () => {
  assert.match(whyNoSpark(sceneWith({}), "gate"), /has no power/);
  assert.match(whyNoSpark(sceneWith({}), "keeps"), /needs a second Sister Keeps/);
  assert.match(whyNoSpark(sceneWith({}), "harbour"), /only on a copy in your discard/);
  assert.match(whyNoSpark(sceneWith({ sparks: 0 }), "keeps"), /no Spark left/);
});

Deno.test("a Veiled draw is told as one, and retires a Lost card", () => {
  const cards = [{ card: "harbour", spark: true, total: 5 }, { card: "gate", spark: false, total: 3 }];
  const clash = { number: 2, winner: null, veiled: true, cards } as Clash;
  assert.equal(describeClash(sceneWith({}), clash), "Veiled turned clash 2 into a draw, at 5 to 3.");
  assert.deepEqual([0, 1].map((seat) => fateOf(sceneWith({}), clash, seat)), ["Retired", "Discarded"]);
});
