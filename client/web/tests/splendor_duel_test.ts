import assert from "node:assert/strict";
import { startMove } from "@/games/splendor_duel/builder.ts";
import { GAME } from "@/games/splendor_duel/game.ts";
import { whyNot } from "@/games/splendor_duel/hints.ts";
import { noteOn, sentenceOf } from "@/games/splendor_duel/notes.ts";
import type { SplendorScene } from "@/games/splendor_duel/position.ts";
import { priceFor, shortfallAfter } from "@/games/splendor_duel/prices.ts";
import { recapOf } from "@/games/splendor_duel/recap.ts";
import { eventText } from "@/games/splendor_duel/words.ts";
import type { Catalogue } from "@/protocol/splendor_duel_catalogue.ts";
import type { Side, View } from "@/protocol/splendor_duel_view.ts";

const face = { level: 1, bonus_count: 1, points: 1, crowns: 0, ability: null };
const CATALOGUE = {
  colours: ["blue", "red"],
  tokens: { blue: 4, red: 4, pearl: 2, gold: 3 },
  cells: [["a1", "b1", "c1"], ["a2", "b2", "c2"]],
  jewels: {
    cheap: { ...face, bonus: "red", crowns: 1, cost: { blue: 3, red: 2, pearl: 1 } },
    joker: { ...face, bonus: "joker", cost: { red: 1 } },
    dear: { ...face, bonus: "blue", cost: { red: 6 } },
  },
  royals: { queen: { points: 3, ability: null } },
  abilities: {},
  token_limit: 10,
  reserve_limit: 3,
  royal_at_crowns: [3, 6],
  victory: { points: 20, crowns: 10, colour: 10 },
};
const DEAR = { cost: { red: 6 }, lacking: { red: 4 }, shortfall: 2, buyable: false };
const ACTIONS = [
  ...["a1", "b1", "c1", "a1 b1", "b1 c1", "a1 b1 c1"].map((cells) => `take ${cells}`),
  ...["a2 cheap", "a2 dear", "c2 cheap", "c2 dear"].map((words) => `reserve ${words}`),
  ...["", " gold blue", " gold red"].map((gold) => `buy cheap${gold}`),
  ...["a1", "b1", "c1"].map((cell) => `privilege ${cell}`),
];

function sceneWith(side: Partial<Side> = {}, view: Partial<View> = {}, scene = {}): SplendorScene {
  const usual: Side = {
    tokens: { blue: 2, red: 2, gold: 2 },
    privileges: 1,
    cards: [],
    joker_colours: {},
    royals: [],
    reserve: [],
    bonuses: { blue: 1, red: 0 },
    colour_points: { blue: 0, red: 0 },
    progress: { points: 0, crowns: 0, colour: 0 },
  };
  return {
    catalogue: CATALOGUE,
    view: {
      phase: "action",
      mover: 0,
      board: ["red", "red", "red", "gold", null, "gold"],
      pyramid: [{ level: 1, deck_size: 0, cards: ["cheap", "dear", "joker"] }],
      sides: [{ ...usual, ...side }, usual],
      prices: {
        cheap: { cost: { blue: 2, red: 2, pearl: 1 }, lacking: { pearl: 1 }, shortfall: 0, buyable: true },
        dear: DEAR,
      },
      concession: { actions: ["take a1 b1 c1"], source: "mover" },
      ...view,
    },
    viewer: 0,
    near: 0,
    far: 1,
    names: ["Ana", "Ben"],
    prompt: {},
    actions: ACTIONS,
    history: [],
    ...scene,
  } as unknown as SplendorScene;
}

function after(taps: string, scene = sceneWith()) {
  return taps.split(", ").reduce((builder, choice) => {
    assert.ok(builder.choices.includes(choice), `${choice} is not offered`);
    return builder.choose(choice);
  }, startMove(scene)).proposal;
}

Deno.test("the common moves take the fewest taps, and a second tap undoes one", () => {
  const expected = {
    "cell c1, cell a1": "take a1 b1 c1",
    "cell c1, cell a1, cell c1": "take a1 b1",
    "cell c1, cell a1, cell b1": undefined,
    "card cheap": "buy cheap",
    "card cheap, card cheap": undefined,
    "card cheap, reserve": "reserve a2 cheap",
    "card cheap, cell c2": "reserve c2 cheap",
    "card cheap, cell c2, cell c2": "buy cheap",
    "cell c2, card cheap": "reserve c2 cheap",
    "card dear": "reserve a2 dear",
    "card dear, card cheap": "buy cheap",
    "card cheap, pile 0 red, pile 0 blue": "buy cheap gold blue",
    "card cheap, pile 0 red, pile 0 red": "buy cheap",
    "cell b1, privilege": "privilege b1",
    "privilege, cell a1, cell c1": "privilege c1",
  };
  for (const [taps, action] of Object.entries(expected)) assert.equal(after(taps)?.action, action, taps);
});

Deno.test("a decision is selected in advance only when it has one answer", () => {
  const deciding = (...actions: string[]) =>
    startMove(sceneWith({}, { phase: "steal" }, { actions })).proposal;
  assert.equal(deciding("steal red")?.action, "steal red");
  assert.equal(deciding("steal red", "steal blue"), null);
});

Deno.test("a preview warns of a privilege and of a discard, and tells of a royal and a win", () => {
  assert.equal(
    after("cell a1, cell c1", sceneWith({ tokens: { blue: 4, pearl: 2, gold: 3 } }))?.preview,
    "Take 3 red. You must then discard 2. Your opponent takes a privilege from you.",
  );
  assert.equal(after("cell a1, cell b1")?.preview, "Take 2 red.");
  const buying = (side: Partial<Side>) => after("card cheap", sceneWith(side))?.preview ?? "";
  assert.doesNotMatch(buying({}), /royal|wins/);
  assert.match(buying({ progress: { points: 0, crowns: 2, colour: 0 } }), /It earns a royal/);
  assert.match(buying({ colour_points: { red: 9 } }), /This wins the match/);
});

Deno.test("a price names the cost, the bonuses, the payment, the gold and what is lacking", () => {
  assert.deepEqual(noteOn(sceneWith(), "card cheap", ["red"]).lines.slice(0, 3), [
    { text: "Gives 1 point, 1 crown and 1 red bonus.", aside: "Later cards cost 1 red less." },
    { text: "Full cost: 3 blue, 2 red and 1 pearl." },
    {
      seat: 0,
      text: "would pay 2 blue, 1 red and 2 gold.",
      aside: "Bonuses cover 1 blue. Gold replaces 1 red and 1 pearl.",
    },
  ]);
  const prices = (scene: SplendorScene) =>
    noteOn(scene, "card dear").lines.slice(2).map((line) => sentenceOf(scene, line));
  const named = ["Ana lacks 4 red; gold covers 2.", "Ben lacks 4 red; gold covers 2."];
  assert.deepEqual(prices(sceneWith()), [
    "You lack 4 red; gold covers 2.",
    "Opponent lacks 4 red; gold covers 2.",
  ]);
  assert.deepEqual(prices(sceneWith({}, {}, { isReplay: true })), named);
  assert.deepEqual(prices(sceneWith({}, { prices: {} }, { viewer: null })), named);
  const gains: Record<string, number>[] = [{ blue: 3 }, { red: 1 }, { red: 3 }];
  assert.deepEqual(gains.map((gained) => shortfallAfter(DEAR, gained)), [2, 1, 0]);
});

Deno.test("another player has a price for the pyramid and their own reserve, and needs a bonus for a joker", () => {
  const watched = (side: Partial<Side>, view: Partial<View> = {}) => sceneWith(side, view, { viewer: null });
  assert.equal(priceFor(watched({}), 0, "joker")?.buyable, true);
  assert.equal(priceFor(watched({ bonuses: { blue: 0, red: 0 } }), 0, "joker")?.buyable, false);
  const reserved = watched({ reserve: [{ level: 1, blind: false, card: "dear" }] }, { pyramid: [] });
  assert.deepEqual([0, 1].map((seat) => priceFor(reserved, seat, "dear")), [DEAR, null]);
});

Deno.test("a piece that cannot be played says why", () => {
  const noGold = sceneWith({ privileges: 0 }, { board: ["red"] });
  assert.equal(
    whyNot(noGold, "card dear"),
    "You need 2 more tokens to buy it. Reserving needs a gold on the board.",
  );
  assert.equal(whyNot(noGold, "privilege"), "You have no privilege to spend.");
  assert.equal(whyNot(noGold, "royal queen"), "You need 3 more crowns for a royal.");
});

Deno.test("the opponent's turn is told in one phrase, also after the viewer has begun theirs", () => {
  const move = (mover: number, kind: string, brief: string, ...tokens: string[]) => ({
    mover,
    kind,
    brief,
    tokens,
  });
  const history = [
    move(1, "take", "took 3 blue", "blue", "blue", "blue"),
    move(1, "discard", "discarded 1 red", "red"),
    move(1, "discard", "discarded 1 red", "red"),
    move(0, "privilege", "spent a privilege on 1 blue", "blue"),
  ];
  const { phrase, taken } = recapOf(sceneWith({}, {}, { history }));
  assert.equal(phrase, "took 3 blue, discarded 2 red");
  assert.deepEqual([...taken], ["blue"]);
});

Deno.test("the scoresheet splits the points, and names the winning colour", () => {
  const side = {
    royals: ["queen"],
    colour_points: { blue: 1, red: 10 },
    progress: { points: 19, crowns: 3, colour: 10 },
  };
  const scene = sceneWith(side, {}, { outcome: { winner: 0, reason: "colour" } });
  assert.deepEqual(GAME.scoreRows?.(scene).slice(2).map(({ values }) => values[0]), [1, 10, 5, 3, 19]);
  assert.equal(GAME.explainOutcome?.(scene), "You reached 10 points in red.");
});

Deno.test("an older server's ids are put into words", () => {
  const catalogue = { jewels: { "2-red-a": { level: 2, bonus: "red" } } } as unknown as Catalogue;
  const told = (text: string, card: string) => eventText({ text, card }, catalogue);
  assert.equal(
    told("2-red-a (1 point) is turned up.", "2-red-a"),
    "A level 2 red card (1 point) is turned up.",
  );
  assert.equal(told("Ana takes royal-plain (3 points).", "royal-plain"), "Ana takes a royal (3 points).");
});
