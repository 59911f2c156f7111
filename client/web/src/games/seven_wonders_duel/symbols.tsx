/** The symbols on the pieces. They are decoration: whatever holds them has the words. */

import type { ComponentChild } from "preact";
import type { Card, Effect } from "@/protocol/seven_wonders_duel_catalogue.ts";
import type { Price } from "@/protocol/seven_wonders_duel_view.ts";
import { GLYPHS, PICTURES } from "./art.ts";

export function Glyph({ name = "" }: { name?: string }) {
  const [path, fill] = GLYPHS[name] ?? [];
  return (
    <svg class="sw-glyph" viewBox="0 0 24 24" aria-hidden="true" fill={fill ?? "none"}>
      <path d={path} />
    </svg>
  );
}

export function Picture({ name }: { name: string }) {
  return (
    <svg class="sw-picture" viewBox="0 0 60 32" preserveAspectRatio="xMidYMax" aria-hidden="true">
      <path d={PICTURES[name]} />
    </svg>
  );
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
  return <b class="sw-swatch" data-colour={colour}>{children}</b>;
}

export function OneOf({ resources = [] }: { resources?: string[] }) {
  return <b class="sw-one-of">{resources.map((name) => <Glyph key={name} name={name} />)}</b>;
}

function repeated(name: string | undefined, times = 1) {
  return Array.from({ length: times }, (_, index) => <Glyph key={index} name={name} />);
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
  opponent_loses_coins: ({ amount }) => <b class="sw-coin sw-loss">{amount}</b>,
  extra_turn: () => repeated("again"),
  destroy: ({ colour }) => <Swatch colour={colour}>{repeated("cross")}</Swatch>,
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

export function PriceTag({ price, purse }: { price: Pick<Price, "total" | "chain">; purse: number }) {
  return (
    <b class="sw-price" data-price={price.total > purse ? "dear" : price.total ? "paid" : "free"}>
      {price.chain ? <Glyph name="chain" /> : price.total}
    </b>
  );
}

export function Flag({ name }: { name: "trophy" | "danger" | "token" }) {
  return (
    <b class="sw-flag" data-flag={name}>
      <Glyph name={name} />
    </b>
  );
}
