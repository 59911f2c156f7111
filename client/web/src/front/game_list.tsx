/** The server's games, each with the ways to start a match of it. */

import { useState } from "preact/hooks";
import type { About, Hello } from "@/protocol/frames.ts";
import { Icon } from "@/ui/icon.tsx";
import { readable } from "@/ui/terms.ts";
import { Emblem } from "./emblem.tsx";
import { type NewRoom, NewRoomSheet } from "./new_room_sheet.tsx";
import { Section } from "./page_parts.tsx";

/** As many as most servers have, so that the page does not jump when they come. */
const BLANK_CARDS = [0, 1, 2];

/** Release 0.1 names its games, and says no more of them. */
function aboutGame(hello: Hello, game: string): About {
  return hello.about?.[game] ?? { title: readable(game), summary: "", options: {} };
}

export function GameList({ hello }: { hello: Hello | null }) {
  const [wanted, setWanted] = useState<NewRoom | null>(null);
  return (
    <Section title="Start a match" class="games">
      <ul aria-busy={!hello}>
        {hello?.games.map((game) => (
          <GameCard key={game} game={game} about={aboutGame(hello, game)} onChoose={setWanted} />
        )) ??
          BLANK_CARDS.map((key) => <li key={key} class="game-card blank" aria-hidden="true" />)}
      </ul>
      {wanted && (
        <NewRoomSheet
          {...wanted}
          features={hello?.features ?? []}
          onClose={() => setWanted(null)}
        />
      )}
    </Section>
  );
}

function GameCard({ game, about, onChoose }: { game: string; about: About; onChoose(room: NewRoom): void }) {
  const button = (hasRival: boolean, words: string) => (
    <button
      type="button"
      class={hasRival ? "button" : "button primary"}
      aria-label={`${words} at ${about.title}`}
      onClick={() => onChoose({ game, about, hasRival })}
    >
      <Icon name={hasRival ? "computer" : "person"} />
      {words}
    </button>
  );
  return (
    <li class="game-card">
      <Emblem game={game} />
      <div class="game-words">
        <h3>{about.title}</h3>
        <p>{about.summary}</p>
      </div>
      <div class="buttons">
        {button(false, "Play a friend")}
        {button(true, "Play the computer")}
      </div>
    </li>
  );
}
