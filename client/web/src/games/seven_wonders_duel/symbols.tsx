/** The symbols on the pieces. They are decoration: whatever holds them has the words. */

import type { ComponentChild } from "preact";
import { times } from "@/board/shapes.ts";
import type { Card, Effect } from "@/protocol/seven_wonders_duel_catalogue.ts";
import type { Price } from "@/protocol/seven_wonders_duel_view.ts";
import { COLOURS, GLYPHS } from "./art.ts";
import { pictureOf } from "./pictures.ts";

export function Glyph({ name = "" }: { name?: string }) {
  const [path, fill] = GLYPHS[name] ?? [];
  return (
    <svg class="sw-glyph" viewBox="0 0 24 24" aria-hidden="true" fill={fill ?? "none"}>
      <path d={path} />
    </svg>
  );
}

export function Picture({ item }: { item: string }) {
  return (
    <svg class="sw-picture" viewBox="4 0 52 32" preserveAspectRatio="xMidYMax" aria-hidden="true">
      <path d={pictureOf(item)} />
    </svg>
  );
}

/** The shape that stands for a colour of card. */
export function Mark({ colour = "" }: { colour?: string }) {
  return (
    <svg class="sw-mark" viewBox="0 0 12 12" aria-hidden="true">
      <path d={COLOURS[colour]?.mark} />
    </svg>
  );
}

export function Loss({ amount }: { amount?: number }) {
  return <b class="sw-coin sw-loss">−{amount}</b>;
}

export function Coin({ amount }: { amount?: number | string }) {
  return <b class="sw-coin">{amount}</b>;
}

export function Points({ amount }: { amount?: number }) {
  return <b class="sw-points">{amount}</b>;
}

export function Science({ symbol }: { symbol?: string }) {
  return (
    <b class="sw-science">
      <Glyph name={symbol} />
    </b>
  );
}

/** A card of a colour, in miniature. */
export function Swatch({ colour, children }: { colour?: string; children?: ComponentChild }) {
  return (
    <b class="sw-swatch" data-colour={colour}>
      <Mark colour={colour} />
      {children}
    </b>
  );
}

export function OneOf({ resources = [] }: { resources?: string[] }) {
  return <b class="sw-one-of">{resources.map((name) => <Glyph key={name} name={name} />)}</b>;
}

function repeated(name: string | undefined, copies = 1) {
  return times(copies, (index) => <Glyph key={index} name={name} />);
}

const EFFECTS: Record<string, (effect: Effect) => ComponentChild> = {
  produce: ({ resource, amount }) => repeated(resource, amount),
  produce_one_of: ({ resources }) => <OneOf resources={resources} />,
  fixed_price: (
    { resources = [], price },
  ) => [resources.map((name) => repeated(name)), Coin({ amount: price })],
  points: Points,
  coins: Coin,
  shields: ({ amount }) => repeated("shield", amount),
  science: Science,
  opponent_loses_coins: Loss,
  extra_turn: () => repeated("again"),
  destroy: ({ colour }) => (
    <b class="sw-coin sw-loss sw-destroy">
      −
      <Swatch colour={colour} />
    </b>
  ),
  build_from_discard: () => repeated("revive"),
  boxed_progress: () => repeated("token"),
};

export function Effects({ effects }: { effects: Effect[] }) {
  // A guild's coins and points count the same things, which are drawn once.
  const counting = effects.filter((effect) => effect.count);
  return (
    <span class="sw-effects">
      {counting[0] && (
        <b class="sw-per">
          {counting.map((effect) => (effect.kind === "coins_per" ? Coin : Points)(effect))}
          <i />
          {counting[0].count?.map((thing) =>
            thing === "wonder"
              ? repeated(thing)
              : thing === "three_coins"
              ? <Coin key={thing} amount={3} />
              : <Swatch key={thing} colour={thing} />
          )}
        </b>
      )}
      {effects.map((effect) => EFFECTS[effect.kind]?.(effect))}
    </span>
  );
}

export function Cost({ face: { coin_cost, resource_cost = {} } }: { face: Partial<Card> }) {
  return (
    <span class="sw-cost">
      {coin_cost ? <Coin amount={coin_cost} /> : null}
      {Object.entries(resource_cost).map(([resource, units]) => repeated(resource, units))}
    </span>
  );
}

export function PriceTag(
  { price: { total, chain }, purse }: { price: Pick<Price, "total" | "chain">; purse: number },
) {
  return (
    <b class="sw-price" data-price={total > purse ? "dear" : total ? "paid" : "free"}>
      {total > purse && <Glyph name="lock" />}
      {chain ? <Glyph name="chain" /> : <span>{total}</span>}
      {!total && <small>Free</small>}
    </b>
  );
}

/** The far player's price is plain text, so that it is never taken for one's own. */
export function TheirPrice({ total }: { total: number }) {
  return (
    <span class="sw-their-price">
      <Glyph name="opponent" />
      <small>they</small>
      {total}
    </span>
  );
}

export function Flag({ name }: { name: "trophy" | "danger" | "token" }) {
  return (
    <b class="sw-flag" data-flag={name}>
      <Glyph name={name} />
    </b>
  );
}
