/** What a board's shared parts need from the match around them. A replay gives none of it. */

import { createContext } from "preact";
import type { RoomClient } from "@/connection/room_client.ts";

export interface Table {
  /** For the clocks, and for who is connected. */
  client?: RoomClient;
  play?(action: string): void;
  showScores?(): void;
}

export const TableContext = createContext<Table>({});
