/** The server does not know a seat's cards or locks, so each game has a little to put right once they are in. */

import type { Event } from "@/protocol/frames.ts";
import type { Seat } from "@/seats/ticket.ts";

export interface OwnView<View = unknown, Catalogue = unknown> {
  /**
   * Changes the view into the one that an ordinary match would have. `locks` are the seat's actions in this round.
   * Without its journal a seat has null for each, and a handle for each card, which is to be hidden from it.
   */
  arrange(view: View, catalogue: Catalogue, seat: Seat, locks: (string | null)[]): void;
  /** The private event for each lock. */
  lockEvent?: {
    kind: string;
    /** The words that it would have for an action. `sent` is the server's text, which names only the player. */
    words(action: string, catalogue: Catalogue, sent: string): Pick<Event, "text" | "brief">;
  };
}
