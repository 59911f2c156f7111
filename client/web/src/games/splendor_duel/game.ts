import type { Game } from "@/board/game.ts";
import type { Catalogue } from "@/protocol/splendor_duel_catalogue.ts";
import type { View } from "@/protocol/splendor_duel_view.ts";
import { Board } from "./board.tsx";
import { Legend, Symbols } from "./legend.tsx";
import { nameMove } from "./move_names.ts";
import { explainOutcome, scoreRows } from "./scores.ts";
import { tips } from "./tips.ts";
import { eventText } from "./words.ts";

export const GAME: Game<View, Catalogue> = {
  Board,
  Legend,
  Symbols,
  tips,
  loadReference: () => import("./reference.tsx"),
  eventText,
  nameMove,
  scoreRows,
  explainOutcome,
};
