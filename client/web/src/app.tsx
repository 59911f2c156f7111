import { ListedPlayback } from "./ending/listed_playback.tsx";
import { FrontPage } from "./front/front_page.tsx";
import { RoomPage } from "./front/room_page.tsx";
import { Match } from "./match/match.tsx";
import type { Route } from "./navigation.ts";
import { seatId } from "./seats/saved_seats.ts";
import { Announcer } from "./ui/announcer.tsx";

export function App({ route }: { route: Route }) {
  return (
    <>
      <Screen route={route} />
      <Announcer />
    </>
  );
}

function Screen({ route }: { route: Route }) {
  switch (route.screen) {
    case "front":
      return <FrontPage />;
    case "room":
      return <RoomPage key={route.typed} room={route.room} typed={route.typed} seatLink={route.seatLink} />;
    case "playback":
      return (
        <ListedPlayback key={route.room} room={route.room} viewer={route.viewer} playback={route.playback} />
      );
    case "match": {
      const { room, ticket, playback } = route;
      return <Match key={ticket ? seatId(ticket) : room} room={room} ticket={ticket} playback={playback} />;
    }
  }
}
