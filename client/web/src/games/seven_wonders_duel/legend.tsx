/** How to read the board and make a move. */

import type { ComponentChild } from "preact";
import type { Effect } from "@/protocol/seven_wonders_duel_catalogue.ts";
import { list } from "@/ui/words.ts";
import { COLOURS } from "./art.ts";
import type { DuelScene } from "./facts.ts";
import { Effects, Flag, Glyph, PriceTag, Science, Swatch, TheirPrice } from "./symbols.tsx";
import { spaced } from "./words.ts";

type Row = [drawing: ComponentChild, meaning: string];

const effect = (kind: string, fields?: Partial<Effect>) => (
  <Effects effects={[{ kind, amount: 1, ...fields }]} />
);
const price = (total: number, chain = false) => <PriceTag price={{ total, chain }} purse={5} />;
const glyph = (name: string) => <Glyph key={name} name={name} />;
const flag = (name: Parameters<typeof Flag>[0]["name"]) => <Flag name={name} />;

export function Legend({ scene: { catalogue } }: { scene: DuelScene }) {
  const { resources, science_symbols: symbols } = catalogue;
  const rows: Row[] = [
    [price(4), "What it costs you now, in coins, with any resources that you must buy."],
    [price(9), "More than you can pay."],
    [price(0, true), "Free by a chain."],
    [<TheirPrice key="theirs" total={2} />, "What it would cost your opponent. A wider card says “they 2”."],
    [glyph("chain"), "Beside a card's effect: it makes a later card free."],
    ...catalogue.colours.map((colour): Row => [
      <Swatch key={colour} colour={colour} />,
      `A ${colour} card, marked with ${COLOURS[colour]?.shape}.`,
    ]),
    [<Swatch key="tally" colour="blue">3</Swatch>, "A city that has 3 blue cards."],
    [flag("trophy"), "Building it would win you the match."],
    [flag("danger"), "Building it would win your opponent the match."],
    [flag("token"), "It earns you a progress token."],
    [resources.map(glyph), `In order: ${list(resources)}. At the foot of a card, they are its printed cost.`],
    [effect("produce_one_of", { resources: resources.slice(3) }), "One of these, chosen for each build."],
    [effect("fixed_price", { resources: ["stone"], price: 1 }), "You buy this for 1 coin."],
    [[effect("coins", { amount: 4 }), effect("points", { amount: 3 })], "4 coins, and 3 points."],
    [effect("coins_per", { count: ["red"] }), "1 coin for each red card."],
    [effect("points_per", { amount: 2, count: ["wonder"] }), "2 points for each built wonder."],
    [symbols.map((symbol) => Science({ symbol })), `Science: ${list(symbols.map(spaced))}.`],
    [
      glyph("shield"),
      "A shield moves the pawn one space towards the other capital. The pawn shows the lead, and the banners on the track are its points.",
    ],
    [effect("opponent_loses_coins", { amount: 2 }), "Coins lost: to a wonder, or to looting on the track."],
    [glyph("token"), "Keep one of three boxed progress tokens."],
    [glyph("again"), "Play again."],
    [effect("destroy", { colour: "brown" }), "Destroy an opposing brown card."],
    [glyph("revive"), "Build a card from the discard pile."],
  ];
  return (
    <div class="sw-legend">
      <p>
        Tap an uncovered card to preview building it. To use it otherwise, tap Discard or one of your wonders.
        Then confirm. Tap anything else, such as a covered card, a city or the track, to read about it. A gold
        outline marks the last move, and the slot that it emptied says what became of the card.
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
