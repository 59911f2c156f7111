import type { Game } from "@/board/game.ts";
import { Board } from "./board.tsx";

export const GAME: Game = { Board };
