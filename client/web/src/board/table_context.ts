/** What a board's shared parts need from the match around them. A replay gives none of it, and a review only a preset. */

import { createContext } from "preact";
import type { RoomClient } from "@/connection/room_client.ts";

/** A move that the board selects by itself: a hint, or in a review what was played or was better. */
export interface Preset {
  action: string;
  /** A word to stand before its preview. */
  label?: string;
}

export interface Table {
  /** For the clocks, and for who is connected. */
  client?: RoomClient;
  play?(action: string): void;
  showScores?(): void;
  /** Each new object takes the place of whatever the player had selected. */
  preset?: Preset;
}

export const TableContext = createContext<Table>({});
