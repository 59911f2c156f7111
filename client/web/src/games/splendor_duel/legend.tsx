/** Every symbol on the board, and how to make each move. */

import type { ComponentChildren } from "preact";
import type { SplendorScene } from "./position.ts";
import { Gem, Sign } from "./symbols.tsx";

const MOVES = [
  ["Take", "Tap up to three tokens in a line. The two ends are enough."],
  ["Buy", "Tap a card with a tick. To keep one of your tokens and pay gold for it, tap that token."],
  ["Reserve", "Tap a card or a deck, and a gold. For a card that you cannot buy, a gold is chosen for you."],
  ["Privilege", "Tap Privilege and a gem or pearl, before your move."],
  ["Replenish", "Tap Replenish, before your move."],
  ["Inspect", "Tap any card or token. Tap a player's panel to see the cards that they have bought."],
];

export function Legend({ scene: { catalogue } }: { scene: SplendorScene }) {
  const sign = (
    name: string,
    text: string,
  ): [ComponentChildren, string] => [<Sign key={name} name={name} />, text];
  const reach = (state: string, text: ComponentChildren) => <b class="sd-reach" data-state={state}>{text}</b>;
  const symbols: [ComponentChildren, string][] = [
    sign("points", "Points. A card has them at its top left."),
    sign("crowns", "Crowns. The notches in a player's crown track earn a royal."),
    sign("bonus", "Bonuses. Each takes one gem of its colour off every cost."),
    [<Gem key="joker" kind="joker" />, "A joker: a bonus in a colour that you already own."],
    sign("royal", "Royals."),
    ...Object.entries(catalogue.abilities).map(([name, { text }]) => sign(name, text)),
    [
      reach("buyable", <Sign name="check" />),
      "You can buy this card. Cards show their cost after your bonuses.",
    ],
    [reach("near", "−2"), "You are this many tokens short, counting your gold."],
    [reach("nearer", "−1"), "The same, after the tokens that you have selected."],
    [
      <span key="held" data-is-held="true">
        <b>2</b>
      </span>,
      "You hold enough tokens for this part of a cost.",
    ],
    [<span key="new" data-is-fresh="true" />, "The last move brought this here."],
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
