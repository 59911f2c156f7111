/** One sheet with three pages: the board's symbols, all of the game's cards, and the rules. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Game } from "@/board/game.ts";
import type { Scene } from "@/board/scene.ts";
import type { Seated } from "@/protocol/frames.ts";
import { useLoaded } from "@/ui/hooks.ts";
import type { IconName } from "@/ui/icon.tsx";
import { Sheet } from "@/ui/sheet.tsx";
import { Rules } from "./rules.tsx";

export type HelpPage = "symbols" | "cards" | "rules";

export const HELP_PAGES: Record<HelpPage, { icon: IconName; label: string; title: string }> = {
  symbols: { icon: "question", label: "Symbols", title: "The symbols of" },
  cards: { icon: "cards", label: "All cards", title: "The cards of" },
  rules: { icon: "book", label: "Rules", title: "How to play" },
};

export function helpPagesOf({ Symbols, loadReference }: Game): HelpPage[] {
  return [...Symbols ? ["symbols" as const] : [], ...loadReference ? ["cards" as const] : [], "rules"];
}

interface HelpSheetProps {
  seated: Seated;
  game: Game;
  /** Its `view` is null before the deal. */
  scene: Scene;
  firstPage: HelpPage;
  onClose(): void;
}

export function HelpSheet({ seated, game, scene, firstPage, onClose }: HelpSheetProps) {
  const [page, turnTo] = useState(firstPage);
  const content = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => void content.current?.parentElement?.scrollTo(0, 0), [page]);
  const pages = helpPagesOf(game);
  const buttons = pages.length > 1 &&
    pages.map((each) => (
      <button
        key={each}
        type="button"
        class="button"
        aria-pressed={each === page}
        onClick={() => turnTo(each)}
      >
        {HELP_PAGES[each].label}
      </button>
    ));
  return (
    <Sheet
      title={`${HELP_PAGES[page].title} ${seated.title}`}
      class={buttons ? "wide help-sheet" : "wide"}
      actions={buttons}
      onClose={onClose}
    >
      <div class="help-page" ref={content}>
        {page === "symbols" && game.Symbols && <game.Symbols scene={scene} />}
        {page === "cards" && <Cards game={game} scene={scene} />}
        {page === "rules" && <Rules seated={seated} game={game} scene={scene} />}
      </div>
    </Sheet>
  );
}

function Cards({ game, scene }: { game: Game; scene: Scene }) {
  const loaded = useLoaded(game, async () => await game.loadReference?.());
  if (loaded instanceof Error) {
    return (
      <p class="error" role="alert">The cards could not be fetched. Check your connection, and reload.</p>
    );
  }
  return loaded ? <loaded.Reference scene={scene} /> : <p class="aside" role="status">Fetching the cards…</p>;
}
