import type { Game } from "@/board/game.ts";
import type { Catalogue } from "@/protocol/dream_duel_catalogue.ts";
import type { View } from "@/protocol/dream_duel_view.ts";
import { Board } from "./board.tsx";
import { Legend, Symbols } from "./legend.tsx";
import { nameMove } from "./move_names.ts";
import { scoreRows } from "./scores.tsx";
import { tips } from "./tips.ts";
import { explainOutcome } from "./words.ts";

/** The length of a reveal in arena.css. */
const REVEAL_MS = 1_700;

export const GAME: Game<View, Catalogue> = {
  Board,
  Legend,
  Symbols,
  tips,
  loadReference: () => import("./reference.tsx"),
  nameMove,
  scoreRows,
  explainOutcome,
  animationMs: ({ view }) => view.last_clash && !view.called ? REVEAL_MS : undefined,
};
