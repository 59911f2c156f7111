/** How a card and a royal are drawn. Each fills whatever holds it. */

import type { Jewel, Royal } from "@/protocol/splendor_duel_catalogue.ts";
import type { Price } from "@/protocol/splendor_duel_view.ts";
import { shortfallAfter, type Tokens } from "./position.ts";
import { Gem, Sign } from "./symbols.tsx";

/** The gold around a card's gem, on a grid of 48: a ring, a pendant and a chalice, by level. */
const SETTINGS = [
  "M24 20a13 13 0 1 0 0 26 13 13 0 0 0 0-26zm0 5a9 9 0 1 1 0 18 9 9 0 0 1 0-18zM13 14l6 8h10l6-8-11 5z",
  "M2 2c3 8 11 12 22 12S43 10 46 2c-5 7-12 10-22 10S7 9 2 2zM24 14C2 26 8 44 24 47c16-3 22-21 0-33zM9 12l-3 5 3 4 3-4zm30 0-3 5 3 4 3-4z",
  "M10 3h28l1 4H9zM10 8h28c1 14-4 21-11 23v3l2 2-2 2c1 4 5 5 9 6v3H12v-3c4-1 8-2 9-6l-2-2 2-2v-3C14 29 9 22 10 8zM10 10C-1 7 1 24 14 26l-2-3C4 21 3 11 10 13zm28 0c11-3 9 14-4 16l2-3c8-2 9-12 2-10z",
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
        <span>
          <svg viewBox="0 0 48 48">
            <path d={SETTINGS[level - 1]} />
          </svg>
          {bonus ? <Gem kind={bonus} /> : <Sign name="points" />}
        </span>
      </span>
      <span class="sd-cost">
        {cost.map(([kind, number]) => (
          <span key={kind} data-is-held={price && !price.lacking[kind]}>
            <Gem kind={kind} />
            <b>{number}</b>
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
