/** How a card and a royal are drawn. Each fills whatever holds it. */

import type { ComponentChildren } from "preact";
import { times } from "@/board/shapes.ts";
import type { Jewel, Royal } from "@/protocol/splendor_duel_catalogue.ts";
import type { Price } from "@/protocol/splendor_duel_view.ts";
import type { Tokens } from "./position.ts";
import { shortfallAfter } from "./prices.ts";
import { Gem, Sign } from "./symbols.tsx";

/** The gold around a card's gem, on a grid of 48: a ring, a pendant and a chalice, by level. */
const SETTINGS = [
  "M24 20a13 13 0 1 0 0 26 13 13 0 0 0 0-26zm0 5a9 9 0 1 1 0 18 9 9 0 0 1 0-18zM13 14l6 8h10l6-8-11 5z",
  "M2 2c3 8 11 12 22 12S43 10 46 2c-5 7-12 10-22 10S7 9 2 2zM24 14C2 26 8 44 24 47c16-3 22-21 0-33zM9 12l-3 5 3 4 3-4zm30 0-3 5 3 4 3-4z",
  "M10 3h28l1 4H9zM10 8h28c1 14-4 21-11 23v3l2 2-2 2c1 4 5 5 9 6v3H12v-3c4-1 8-2 9-6l-2-2 2-2v-3C14 29 9 22 10 8zM10 10C-1 7 1 24 14 26l-2-3C4 21 3 11 10 13zm28 0c11-3 9 14-4 16l2-3c8-2 9-12 2-10z",
];

/** A royal on the same grid, from the back to the front. */
const PORTRAIT = {
  hair: "M15 15c-3 8-3 14-5 19h28c-2-5-2-11-5-19z",
  robe: "M2 48c1-10 8-15 22-15s21 5 22 15z",
  collar: "M11 35l8-3h10l8 3-13 12z",
  skin: "M17 15h14v7c0 4-2 6-4 7.5V33l-3 4-3-4v-3.5c-2-1.5-4-3.5-4-7.5z",
  crown: "M15 16 12 4l7 5 5-8 5 8 7-5-3 12z",
};

interface CardFaceProps {
  jewel: Jewel;
  /** With a price the card shows what that player pays, and otherwise its printed cost. */
  price?: Price | null;
  isNew?: boolean;
  /** What stands at the foot of the card. */
  children?: ComponentChildren;
}

export function CardFace({ jewel, price, isNew, children }: CardFaceProps) {
  const { bonus, points, crowns, ability, level } = jewel;
  const cost = Object.entries(price?.cost ?? jewel.cost);
  return (
    <span class="sd-face" data-kind={bonus ?? "plain"} data-level={level} aria-hidden="true">
      <span class="sd-head">
        {points > 0 && <b>{points}</b>}
        {crowns > 0 && (
          <span class="sd-crowns">{times(crowns, (key) => <Sign key={key} name="crowns" />)}</span>
        )}
        {ability && <Sign name={ability} />}
        <span class="sd-bonus">
          {times(jewel.bonus_count, (key) => <Gem key={key} kind={bonus ?? ""} />)}
        </span>
      </span>
      <span class="sd-body">
        <span class="sd-cost" data-kinds={cost.length}>
          {cost.map(([kind, number]) => (
            <span key={kind} data-is-held={Boolean(price) && !price?.lacking[kind]}>
              <Gem kind={kind} />
              <b>{number}</b>
            </span>
          ))}
          {!cost.length && (
            <span>
              <b>Free</b>
            </span>
          )}
        </span>
        <span class="sd-art">
          <span>
            <svg viewBox="0 0 48 48">
              <path d={SETTINGS[level - 1]} />
            </svg>
            {bonus ? <Gem kind={bonus} /> : <Sign name="points" />}
          </span>
        </span>
        {isNew && <b class="sd-new">New</b>}
      </span>
      <span class="sd-foot">{children}</span>
    </span>
  );
}

interface ReachProps {
  price: Price;
  /** The tokens of the move in the preview. */
  gained: Tokens;
  /** Whether a tap would choose the card. At other times it must not say Buy. */
  isOffered: boolean;
}

/** How near the viewer is to buying a card. */
export function Reach({ price, gained, isOffered }: ReachProps) {
  if (price.buyable) {
    return (
      <b class="sd-reach" data-state="buyable">
        {isOffered
          ? (
            <>
              <Sign name="check" />Buy
            </>
          )
          : "Enough"}
      </b>
    );
  }
  if (!price.shortfall) return <b class="sd-reach" data-state="far">Not yet</b>;
  const short = shortfallAfter(price, gained);
  const state = short < price.shortfall ? "nearer" : short <= 2 ? "near" : "far";
  return <b class="sd-reach" data-state={state}>{short ? `Need ${short}` : "Enough"}</b>;
}

/** How near the opponent is to buying a card. A small card has only an eye, shown if they can buy it. */
export function OpponentReach({ price: { buyable, shortfall } }: { price: Price }) {
  return (
    <b class="sd-their-reach" data-can-buy={buyable}>
      {buyable && <Sign name="eye" />}
      <span>
        <span>They</span> {buyable ? "can buy" : shortfall ? `need ${shortfall}` : "cannot"}
      </span>
    </b>
  );
}

export function CardBack({ level, size }: { level: number; size?: number }) {
  return (
    <span class="sd-back" data-level={level} aria-hidden="true">
      <b>{"I".repeat(level)}</b>
      {size}
    </span>
  );
}

export function RoyalFace({ royal }: { royal: Royal }) {
  return (
    <span class="sd-royal-face" data-ability={royal.ability} aria-hidden="true">
      <span class="sd-head">
        <b>{royal.points}</b>
        <Sign name={royal.ability ?? "points"} />
      </span>
      <svg viewBox="0 0 48 48" preserveAspectRatio="xMidYMax meet">
        {Object.entries(PORTRAIT).map(([part, path]) => <path key={part} class={part} d={path} />)}
      </svg>
    </span>
  );
}
