/** How to make a move, and what each symbol means. There is no view before the deal, so neither reads it. */

import type { Catalogue, Effect } from "@/protocol/seven_wonders_duel_catalogue.ts";
import { type KeyRow, SymbolKey } from "@/rules/symbol_key.tsx";
import { Icon } from "@/ui/icon.tsx";
import { capitalised, list } from "@/ui/words.ts";
import { COLOURS } from "./art.ts";
import { Token } from "./faces.tsx";
import type { WondersScene } from "./position.ts";
import {
  Coin,
  Effects,
  Flag,
  Glyph,
  Loss,
  Points,
  PriceTag,
  Science,
  Swatch,
  TheirPrice,
} from "./symbols.tsx";
import { spaced } from "./words.ts";

export function Legend() {
  return (
    <p>
      Tap an uncovered card to preview building it. To use it otherwise, tap Discard or one of your wonders.
      Then confirm. Tap anything else, such as a covered card, a city or the track, to read about it.
    </p>
  );
}

const effect = (kind: string, fields?: Partial<Effect>) => (
  <Effects effects={[{ kind, amount: 1, ...fields }]} />
);
const price = (total: number, chain = false) => <PriceTag price={{ total, chain }} purse={5} />;
const glyph = (name: string) => <Glyph key={name} name={name} />;
const flag = (name: Parameters<typeof Flag>[0]["name"]) => <Flag name={name} />;

const PRICES: KeyRow[] = [
  [price(4), "Under a card's top: what it costs you now, in coins, with any resources that you must buy."],
  [price(0), "It costs you nothing."],
  [price(9), "More than you can pay. A wonder shows its owner's price."],
  [price(0, true), "Free by a chain, because you have the card that leads to it."],
  [
    <TheirPrice key="theirs" total={2} />,
    "Your opponent's own price, if they were to build it. A wider card says “they 2”.",
  ],
  [[<Coin key="coin" amount={1} />, glyph("wood")], "At the foot of a card: its printed cost."],
  [flag("trophy"), "On a corner: building it would win you the match."],
  [flag("danger"), "Your opponent would win by building it."],
  [flag("token"), "It would make a pair of science symbols, which earns you a progress token."],
];

function effectRows({ resources, science_symbols: symbols, symbols_to_win }: Catalogue): KeyRow[] {
  return [
    ...resources.map((name): KeyRow => [glyph(name), `${capitalised(name)}, made again for every build.`]),
    [effect("produce_one_of", { resources: resources.slice(3) }), "One of these, chosen for each build."],
    [effect("fixed_price", { resources: ["stone"], price: 1 }), "You buy this resource for 1 coin a unit."],
    [effect("coins", { amount: 4 }), "4 coins, at once."],
    [effect("points", { amount: 3 }), "3 points."],
    [glyph("shield"), "A shield moves the pawn one space towards the other capital."],
    [
      symbols.map((symbol) => <Science key={symbol} symbol={symbol} />),
      `Science: ${
        list(symbols.map(spaced))
      }. A pair earns a progress token, and ${symbols_to_win} different win.`,
    ],
    [glyph("chain"), "It makes a later card free. Tap the card to see which."],
    [effect("coins_per", { count: ["red"] }), "1 coin for each red card."],
    [effect("points_per", { amount: 2, count: ["wonder"] }), "2 points for each built wonder."],
    [effect("points_per", { count: ["three_coins"] }), "1 point for every 3 coins."],
    [effect("opponent_loses_coins", { amount: 3 }), "Your opponent loses 3 coins."],
    [glyph("token"), "Keep one of three progress tokens from the box."],
    [glyph("again"), "Play again."],
    [effect("destroy", { colour: "brown" }), "Destroy an opposing brown card."],
    [glyph("revive"), "Build a card from the discard pile, for nothing."],
  ];
}

function cityRows({ symbols_to_win }: Catalogue): KeyRow[] {
  return [
    [
      [<Coin key="coins" amount={7} />, <Points key="points" amount={12} />],
      "The city's coins, and its points so far.",
    ],
    [<Swatch key="tally" colour="blue">3</Swatch>, "It has 3 blue cards."],
    [[glyph("stone"), 2], "It makes 2 stone. “Buys at” is what it pays for each further unit."],
    [<b key="twice">×2</b>, "It has that choice of resources twice."],
    [
      <b key="science" class="sw-science-count">2/{symbols_to_win}</b>,
      `It has 2 of the ${symbols_to_win} different science symbols that win.`,
    ],
    [glyph("wonder"), "A place for a wonder. A built one turns gold, and a lost one grey."],
  ];
}

const TABLE: KeyRow[] = [
  [<b key="back" class="sw-back">I</b>, "A face-down card, with its age. A purple one is a guild."],
  [<span key="covered" class="sw-key-card" />, "A greyer card is covered, and cannot be taken yet."],
  [
    <span key="recent" class="sw-piece sw-key-card" data-is-recent="true" />,
    "A gold outline marks the last move. The slot that it emptied says what became of the card.",
  ],
  [<Icon key="pile" name="trash" />, "The discard pile, and how many cards it has."],
  [
    <Icon key="info" name="info" />,
    "Opens all about the chosen card, with its full name if that was shortened.",
  ],
];

const TRACK: KeyRow[] = [
  [<b key="pawn" class="sw-pawn">2</b>, "The pawn, with the lead. Your shields push it away from your end."],
  [<b key="next" class="sw-pawn sw-next">3</b>, "Where the move in the preview would put it."],
  [<Points key="points" amount={5} />, "The leader's points, for a pawn that ends the match in this zone."],
  [
    <Loss key="loot" amount={2} />,
    "When the pawn first gets here, the player at this end loses these coins.",
  ],
  [glyph("capital"), "A capital. Push the pawn into the other one to win at once."],
];

export function Symbols({ scene: { catalogue } }: { scene: WondersScene }) {
  const colours = catalogue.colours.map((colour): KeyRow => [
    <Swatch key={colour} colour={colour} />,
    `${capitalised(colour)}, marked with ${COLOURS[colour]?.shape}: ${COLOURS[colour]?.use}.`,
  ]);
  const tokens = Object.entries(catalogue.progress_tokens).map(([item, { name, text }]): KeyRow => [
    <Token key={item} item={item} />,
    `${name}. ${text}`,
  ]);
  return (
    <SymbolKey
      class="sw-key"
      groups={[
        ["Prices and marks", PRICES],
        ["What a card or wonder gives", effectRows(catalogue)],
        ["Colours of card", colours],
        ["In a city", cityRows(catalogue)],
        ["On the table", TABLE],
        ["The military track", TRACK],
        ["Progress tokens", tokens],
      ]}
    />
  );
}
