import type { Game } from "@/board/game.ts";
import type { Catalogue } from "@/protocol/dream_duel_catalogue.ts";
import type { View } from "@/protocol/dream_duel_view.ts";
import { Board } from "./board.tsx";
import { Legend } from "./legend.tsx";
import { explainOutcome, scoreRows } from "./words.ts";

export const GAME: Game<View, Catalogue> = { Board, Legend, scoreRows, explainOutcome, lastMoveMs: 3_000 };
