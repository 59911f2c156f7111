/** The server does not know a seat's cards or locks, so each game has a little to put right once they are in. */

import type { Event } from "@/protocol/frames.ts";
import type { Seat } from "@/seats/ticket.ts";

export interface OwnView<View = unknown, Catalogue = unknown> {
  /**
   * Changes the view into the one that an ordinary match would have. `locks` are the seat's actions in this round.
   * Without its journal a seat has null for each, and a handle for each card, which is to be hidden from it.
   */
  arrange(view: View, catalogue: Catalogue, seat: Seat, locks: (string | null)[]): void;
  /** The `kind` of the private event for each lock, and the words that it would have for an action. */
  lockEvent?: { kind: string; words(action: string, catalogue: Catalogue): Pick<Event, "text" | "brief"> };
}
