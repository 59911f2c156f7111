/** How a card and a royal are drawn. Each fills whatever holds it. */

import type { Jewel, Royal } from "@/protocol/splendor_duel_catalogue.ts";
import type { Price } from "@/protocol/splendor_duel_view.ts";
import { shortfallAfter, type Tokens } from "./position.ts";
import { Gem, Sign } from "./symbols.tsx";

/** The gold around a card's gem, on a grid of 48: a ring, a pendant and a tiara, by level. */
const SETTINGS = [
  "M24 21a12 12 0 1 0 0 24 12 12 0 0 0 0-24zM15 19l4 5h10l4-5",
  "M5 2c1 10 9 14 19 16C34 16 42 12 43 2M24 18c-17 8-14 25 0 28 14-3 17-20 0-28zM10 12l-3 6m31-6 3 6",
  "M4 40c12-5 28-5 40 0l2-20-8 9C38 16 30 12 24 4c-6 8-14 12-14 25l-8-9zM6 45c11-4 25-4 36 0",
];

interface CardFaceProps {
  jewel: Jewel;
  /** With a price the card shows what the viewer pays, and otherwise its printed cost. */
  price?: Price;
  /** The tokens of the move in the preview, which may bring the card nearer. */
  gained?: Tokens;
}

export function CardFace({ jewel, price, gained = {} }: CardFaceProps) {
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
      <span class="sd-art">
        <svg viewBox="0 0 48 48">
          <path d={SETTINGS[level - 1]} />
        </svg>
        {bonus ? <Gem kind={bonus} /> : <Sign name="points" />}
      </span>
      <span class="sd-cost">
        {cost.map(([kind, number]) => (
          <span key={kind} data-is-held={price && !price.lacking[kind]}>
            <Gem kind={kind} />
            <b>{number}</b>
            {number !== jewel.cost[kind] && <s>{jewel.cost[kind]}</s>}
          </span>
        ))}
        {!cost.length && <b>Free</b>}
      </span>
      {price && <Reach price={price} gained={gained} />}
    </span>
  );
}

/** A tick on a card that can be bought, and otherwise the number of tokens that are missing. */
function Reach({ price, gained }: { price: Price; gained: Tokens }) {
  const short = shortfallAfter(price, gained);
  if (!price.buyable && !price.shortfall) return null;
  const state = price.buyable ? "buyable" : short < price.shortfall ? "nearer" : short <= 2 ? "near" : "far";
  return <b class="sd-reach" data-state={state}>{short ? `−${short}` : <Sign name="check" />}</b>;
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
    <span class="sd-royal-face" aria-hidden="true">
      <Sign name="royal" />
      <b>{royal.points}</b>
      <Sign name={royal.ability ?? "points"} />
    </span>
  );
}

export function times<T>(number: number, make: (index: number) => T): T[] {
  return Array.from({ length: number }, (_, index) => make(index));
}
