export { GAME } from "@/games/generic/game.ts";
