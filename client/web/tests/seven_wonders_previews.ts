/** For the Python tests: each line of input is `{seated, state}`, and its answer has every action's preview. */

import { createInterface } from "node:readline";
import process from "node:process";
import { sceneOf } from "@/board/scene.ts";
import type { WondersScene } from "@/games/seven_wonders_duel/position.ts";
import { preview } from "@/games/seven_wonders_duel/previews.ts";
import type { Seated, State } from "@/protocol/frames.ts";

let seated!: Seated;
for await (const line of createInterface({ input: process.stdin })) {
  const given: { seated?: Seated; state: State } = JSON.parse(line);
  seated = given.seated ?? seated;
  const scene = sceneOf(seated, given.state, []) as WondersScene;
  console.log(
    JSON.stringify(Object.fromEntries(scene.actions.map((action) => [action, preview(scene, action)]))),
  );
}
