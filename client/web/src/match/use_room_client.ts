import { useEffect, useMemo } from "preact/hooks";
import { type Game, loadGame } from "@/board/game.ts";
import type { RoomClient } from "@/connection/room_client.ts";
import { useLoaded, useRedraw } from "@/ui/hooks.ts";

/** Opens a client, redraws whenever it changes, and fetches its room's game. A new `key` makes a new client. */
export function useRoomClient(make: () => RoomClient, key: unknown): [RoomClient, Game | Error | null] {
  const redraw = useRedraw();
  const client = useMemo(make, [key]);
  useEffect(() => {
    client.subscribe(() => redraw());
    client.open();
    return () => client.close();
  }, [client]);
  const { seated } = client;
  return [client, useLoaded(seated?.game, async () => seated && await loadGame(seated.game))];
}
