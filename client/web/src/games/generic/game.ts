import type { Game } from "@/board/game.ts";
import { Board } from "./board.tsx";
import { Legend } from "./legend.tsx";

export const GAME: Game = { Board, Legend };
