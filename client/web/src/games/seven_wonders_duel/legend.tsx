/** How to read the board and make a move. */

import type { ComponentChild } from "preact";
import type { Effect } from "@/protocol/seven_wonders_duel_catalogue.ts";
import { list } from "@/ui/words.ts";
import { Resource } from "./city.tsx";
import type { DuelScene } from "./facts.ts";
import { Effects, Flag, Glyph, PriceTag, Science } from "./symbols.tsx";
import { spaced } from "./words.ts";

const effect = (kind: string, fields?: Partial<Effect>) => (
  <Effects effects={[{ kind, amount: 1, ...fields }]} />
);
const price = (total: number, chain = false) => <PriceTag price={{ total, chain }} purse={5} />;
const glyph = (name: string) => <Glyph key={name} name={name} />;
const flag = (name: Parameters<typeof Flag>[0]["name"]) => <Flag name={name} />;

export function Legend({ scene: { catalogue } }: { scene: DuelScene }) {
  const { resources, science_symbols: symbols } = catalogue;
  const rows: [ComponentChild, string][] = [
    [[price(4), price(2)], "Under a card's effect: your price in coins now, then your opponent's."],
    [price(9), "In a box: more than that player can pay."],
    [price(0, true), "Free by a chain."],
    [glyph("chain"), "This card makes a later one free."],
    [flag("trophy"), "Building it would win you the match."],
    [flag("danger"), "Building it would win your opponent the match."],
    [flag("token"), "It earns you a progress token."],
    [resources.map(glyph), `In order: ${list(resources)}. At the foot of a card, they are its printed cost.`],
    [
      Resource({ name: "wood", units: 2, price: 3 }),
      "A city that makes 2 wood, and buys more at 3 coins each.",
    ],
    [effect("produce_one_of", { resources: resources.slice(3) }), "One of these, chosen for each build."],
    [effect("fixed_price", { resources: ["stone"], price: 1 }), "You buy this for 1 coin."],
    [[effect("coins", { amount: 4 }), effect("points", { amount: 3 })], "4 coins, and 3 points."],
    [effect("coins_per", { count: ["red"] }), "1 coin for each red card."],
    [effect("points_per", { amount: 2, count: ["wonder"] }), "2 points for each built wonder."],
    [symbols.map((symbol) => Science({ symbol })), `Science: ${list(symbols.map(spaced))}.`],
    [
      glyph("shield"),
      "A shield moves the pawn one space towards the other capital. The pawn shows the lead, and the plain numbers on the track are its points.",
    ],
    [effect("opponent_loses_coins", { amount: 2 }), "Coins lost: to a wonder, or to looting on the track."],
    [glyph("token"), "Keep one of three boxed progress tokens."],
    [glyph("again"), "Play again."],
    [effect("destroy", { colour: "brown" }), "Destroy an opposing card of this colour."],
    [glyph("revive"), "Build a card from the discard pile."],
    [[glyph("check"), glyph("cross")], "A wonder that is built, and one that is lost."],
  ];
  return (
    <div class="sw-legend">
      <p>
        Tap an uncovered card to preview building it. To use it otherwise, tap Discard or one of your wonders.
        Then confirm. Tap anything else, such as a covered card, a city or the track, to read about it. A gold
        outline marks the last move.
      </p>
      <ul class="sw-items">
        {rows.map(([drawing, meaning]) => (
          <li key={meaning}>
            <span class="sw-sample" aria-hidden="true">{drawing}</span>
            {meaning}
          </li>
        ))}
      </ul>
    </div>
  );
}
