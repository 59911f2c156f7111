/**
 * Tries every choice of a game's move builder, for the Python tests.
 *
 * Each line of input is `{seated, state}`, where `seated` may be left out once it has been given. The line of
 * output maps each action that the builder can propose to the fewest choices that lead to it. It fails if a
 * listed action cannot be selected whole, as a hint and a review do.
 */

import { createInterface } from "node:readline";
import process from "node:process";
import type { MoveBuilder } from "@/board/move_builder.ts";
import { type Scene, sceneOf } from "@/board/scene.ts";
import { startMove as dreamDuel } from "@/games/dream_duel/builder.ts";
import { startMove as generic } from "@/games/generic/builder.ts";
import { startMove as sevenWondersDuel } from "@/games/seven_wonders_duel/builder.ts";
import { startMove as splendorDuel } from "@/games/splendor_duel/builder.ts";
import type { Seated, State } from "@/protocol/frames.ts";

interface Builder extends MoveBuilder<Builder> {}

const STARTS: Record<string, unknown> = {
  "dream-duel": dreamDuel,
  "seven-wonders-duel": sevenWondersDuel,
  "splendor-duel": splendorDuel,
};

function explore(start: Builder): Record<string, string[]> {
  const paths: Record<string, string[]> = {};
  const found = new Map([[start.key, { builder: start, path: [] as string[] }]]);
  // A map's iterator also visits what is added to it meanwhile, so this is a breadth-first search.
  for (const { builder, path } of found.values()) {
    const { proposal } = builder;
    if (proposal && /^$|undefined|NaN|\[object/.test(proposal.preview)) {
      throw new Error(`The preview of "${proposal.action}" is "${proposal.preview}".`);
    }
    if (proposal) paths[proposal.action] ??= path;
    for (const choice of builder.choices) {
      const next = builder.choose(choice);
      if (!found.has(next.key)) found.set(next.key, { builder: next, path: [...path, choice] });
    }
  }
  return paths;
}

function checkSelect(startMove: (scene: Scene) => Builder, scene: Scene): void {
  const start = startMove(scene);
  for (const action of scene.actions) {
    const alone = startMove({ ...scene, prompt: null, actions: [action], isReplay: true });
    for (const builder of [start, alone]) {
      const selected = builder.select(action).proposal?.action;
      if (selected !== action) throw new Error(`Selecting "${action}" proposes "${selected}".`);
    }
  }
}

let seated!: Seated;
for await (const line of createInterface({ input: process.stdin })) {
  const given: { seated?: Seated; state: State } = JSON.parse(line);
  seated = given.seated ?? seated;
  const startMove = (STARTS[seated.game] ?? generic) as (scene: Scene) => Builder;
  const scene = sceneOf(seated, given.state, given.state.events);
  checkSelect(startMove, scene);
  console.log(JSON.stringify(explore(startMove(scene))));
}
