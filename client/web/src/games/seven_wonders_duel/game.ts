import type { Game } from "@/board/game.ts";
import type { Catalogue } from "@/protocol/seven_wonders_duel_catalogue.ts";
import type { View } from "@/protocol/seven_wonders_duel_view.ts";
import { Board } from "./board.tsx";
import { Legend } from "./legend.tsx";
import { explainOutcome, scoreRows } from "./scores.ts";

export const GAME: Game<View, Catalogue> = { Board, Legend, scoreRows, explainOutcome };
