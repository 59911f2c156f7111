export { startMove } from "@/games/generic/builder.ts";
