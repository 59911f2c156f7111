/** Every symbol on the board, and how to make each move. */

import type { ComponentChildren } from "preact";
import { Reach } from "./faces.tsx";
import type { SplendorScene } from "./position.ts";
import { Gem, Sign } from "./symbols.tsx";

const MOVES = [
  ["Take", "Tap up to three tokens in a line. The two ends are enough."],
  ["Buy", "Tap a card that says Buy. To keep one of your tokens and pay gold for it, tap that token."],
  ["Reserve", "Tap a card or a deck, and a gold. For a card that you cannot buy, a gold is chosen for you."],
  ["Privilege", "Tap Privilege and a gem or pearl, before your move."],
  ["Replenish", "Tap Replenish, before your move."],
  [
    "Inspect",
    "Tap any card, for what it costs each player. Tap a player's panel to see the cards that they have bought.",
  ],
];

export function Legend({ scene: { catalogue } }: { scene: SplendorScene }) {
  const sign = (
    name: string,
    text: string,
  ): [ComponentChildren, string] => [<Sign key={name} name={name} />, text];
  const short = (shortfall: number) => ({
    cost: {},
    lacking: { red: shortfall },
    shortfall,
    buyable: !shortfall,
  });
  const symbols: [ComponentChildren, string][] = [
    sign("points", "Points. A card has them at its top left."),
    sign("crowns", "Crowns. The notches in a player's crown track earn a royal."),
    sign("bonus", "Bonuses. Each takes one gem of its colour off every cost."),
    [<Gem key="joker" kind="joker" />, "A joker: a bonus in a colour that you already own."],
    sign("royal", "Royals."),
    ...Object.entries(catalogue.abilities).map(([name, { text }]) => sign(name, text)),
    [
      <Reach key="buy" price={short(0)} />,
      "You can buy this card. Cards show their cost after your bonuses.",
    ],
    [<Reach key="need" price={short(2)} />, "You need this many more tokens, counting your gold."],
    [
      <Reach key="nearer" price={short(2)} gained={{ red: 1 }} />,
      "The same, after the tokens that you have selected.",
    ],
    [
      <b key="eye" class="sd-their-reach" data-can-buy>
        <Sign name="eye" />
      </b>,
      "Your opponent can buy this card. Their reserve shows its costs after their bonuses.",
    ],
    [
      <span key="held" data-is-held="true">
        <b>2</b>
      </span>,
      "You hold enough tokens for this part of a cost.",
    ],
    [<b key="new" class="sd-new">New</b>, "The last move brought this card here. A new token has a dot."],
    [<b key="taken" class="sd-taken">3</b>, "Your opponent has just taken a token of this kind."],
  ];
  return (
    <div class="sd-legend">
      <ul class="chips">
        {Object.keys(catalogue.tokens).map((kind) => (
          <li key={kind}>
            <Gem kind={kind} /> {kind}
          </li>
        ))}
      </ul>
      <dl>
        {symbols.map(([symbol, text]) => (
          <div key={text}>
            <dt>{symbol}</dt>
            <dd>{text}</dd>
          </div>
        ))}
      </dl>
      {MOVES.map(([move, text]) => (
        <p key={move}>
          <b>{move}.</b> {text}
        </p>
      ))}
    </div>
  );
}
