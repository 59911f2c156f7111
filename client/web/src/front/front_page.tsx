/** The page at a server's own address. */

import { useState } from "preact/hooks";
import type { Server } from "@/connection/server.ts";
import type { Hello } from "@/protocol/frames.ts";
import { Settings } from "@/ui/settings.tsx";
import { CodeForm } from "./code_form.tsx";
import { GameList } from "./game_list.tsx";
import { Lobby } from "./lobby.tsx";
import { MatchList } from "./match_list.tsx";
import { useOwnMatches } from "./own_matches.ts";
import { Heading, Logo, TroubleNote } from "./page_parts.tsx";
import { usePolling, useServer } from "./polling.ts";
import { Scores } from "./scores.tsx";
import { SeatFileButton } from "./seat_file_button.tsx";
import type { Stage } from "./standings.ts";

export function FrontPage() {
  // The server that `duelhall host` leaves running is for invited guests, and says so in its page.
  const opensRooms = document.documentElement.dataset.front !== "code";
  const server = useServer();
  const { matches, results, trouble: ownTrouble, redraw } = useOwnMatches(server);
  const [hello, helloTrouble] = useHello(server, opensRooms || results.length > 0);
  const trouble = (opensRooms ? helloTrouble : null) ?? ownTrouble;
  const at = (...stages: Stage[]) =>
    stages.flatMap((stage) => matches.filter((match) => match.stage === stage));
  const ownRooms = new Set(at("due", "running").map(({ room }) => room));
  return (
    <div class="front-page" data-only-code={!opensRooms && !matches.length}>
      <main>
        <div class="hero">
          <div>
            <Heading title={at("due").length ? "Your move" : ""} subject="Duelhall">
              <Logo />
              Duelhall
            </Heading>
            <p>
              {opensRooms
                ? "Card games for two, with nothing to install."
                : "Enter the code that your friend sent you."}
            </p>
          </div>
          <CodeForm />
        </div>
        <div class="front-body">
          <TroubleNote trouble={trouble} />
          <MatchList title="Your matches" matches={at("due", "running")} onChange={redraw} />
          {opensRooms && !helloTrouble && <GameList hello={hello} />}
          {opensRooms && hello && <Lobby server={server} own={ownRooms} isTroubleShown={trouble !== null} />}
          <MatchList
            title="Earlier matches"
            matches={at("finished", "lost")}
            hasReview={hello?.features?.includes("review")}
            onChange={redraw}
          />
          <Scores results={results} />
        </div>
      </main>
      <footer>
        <SeatFileButton server={server} />
        <Settings />
        <a href={document.querySelector<HTMLLinkElement>("link[rel=license]")?.href}>
          The libraries’ licences
        </a>
      </footer>
    </div>
  );
}

function useHello(server: Server, isNeeded: boolean) {
  const [hello, setHello] = useState<Hello | null>(null);
  const trouble = usePolling(async () => {
    if (isNeeded) setHello(await server.hello());
    return null;
  }, [isNeeded]);
  return [hello, trouble] as const;
}
