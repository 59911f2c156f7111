/** What a card costs each player. These prices are only shown: the listed actions decide what can be bought. */

import type { Price } from "@/protocol/splendor_duel_view.ts";
import {
  jewelOf,
  minus,
  reservationOf,
  sideOf,
  type SplendorScene,
  tally,
  type Tokens,
  total,
} from "./position.ts";

/** Null for a card that is out of this player's reach: it has been bought, or the other has reserved it. */
export function priceFor(scene: SplendorScene, seat: number, card: string): Price | null {
  if (seat === scene.viewer) return scene.view.prices[card] ?? null;
  // A view has only the viewer's prices, but anyone's follow from what is on the table.
  const { bonuses, tokens } = sideOf(scene, seat);
  const isForSale = scene.view.pyramid.some(({ cards }) => cards.includes(card));
  if (!isForSale && !reservationOf(scene, seat, card)) return null;
  const jewel = jewelOf(scene, card);
  const cost = minus(jewel.cost, bonuses);
  const lacking = minus(cost, tokens);
  const shortfall = Math.max(0, total(lacking) - (tokens.gold ?? 0));
  return { cost, lacking, shortfall, buyable: !shortfall && (jewel.bonus !== "joker" || total(bonuses) > 0) };
}

/** What a purchase hands over. `kept` lists the held tokens that the buyer replaces with gold. */
export function payment({ cost, lacking }: Price, kept: readonly string[]): Tokens {
  return { ...minus(minus(cost, lacking), tally(kept)), gold: total(lacking) + kept.length };
}

/** How many tokens a card would still be short of, once these had been gained. */
export function shortfallAfter({ lacking, shortfall }: Price, gained: Tokens): number {
  return Math.max(0, shortfall - (gained.gold ?? 0) - total(lacking) + total(minus(lacking, gained)));
}
