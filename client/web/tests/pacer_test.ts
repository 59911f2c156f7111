import assert from "node:assert/strict";
import { Pacer, type Position } from "@/match/pacer.ts";
import type { State } from "@/protocol/frames.ts";

const HOLD_MS = 800;

function position(version: number, history: Position["history"] = []): Position {
  return { state: { version } as State, history };
}

/** Gives the pacer a position at a time, and returns the version that it shows and how long it waits. */
function pacerAt(holdMs: (position: Position) => number = () => HOLD_MS) {
  const pacer = new Pacer(position(0));
  return (latest: Position, now: number) => {
    const wait = pacer.update(latest, now, holdMs);
    return [pacer.shown.state.version, wait];
  };
}

Deno.test("moves that come together are shown in turn, and a slow one at once", () => {
  const [update, third] = [pacerAt(), position(3)];
  assert.deepEqual(update(position(1), 1_000), [1, null]);
  assert.deepEqual(update(position(2), 1_050), [1, 750]);
  assert.deepEqual(update(third, 1_100), [1, 700]);
  assert.deepEqual(update(third, 1_800), [2, 800]);
  assert.deepEqual(update(third, 2_600), [3, null]);
  assert.deepEqual(update(position(4), 9_000), [4, null]);
});

Deno.test("a state with no events takes its position's place, and no time", () => {
  const [update, first, second] = [pacerAt(), position(1), position(3)];
  update(first, 0);
  assert.deepEqual(update(position(2, first.history), 10), [2, null]);
  update(second, 20);
  const offered = position(4, second.history);
  update(offered, 30);
  assert.deepEqual(update(offered, HOLD_MS), [4, null]);
});

Deno.test("a flood of moves leaves the board at most four behind", () => {
  const update = pacerAt();
  for (let version = 1; version < 50; version++) update(position(version), 0);
  assert.deepEqual(update(position(50), HOLD_MS), [47, HOLD_MS]);
});

Deno.test("a hold that is no longer wanted ends at once", () => {
  let holdMs = HOLD_MS;
  const update = pacerAt(() => holdMs);
  update(position(1), 0);
  update(position(2), 10);
  holdMs = 0;
  assert.deepEqual(update(position(3), 20), [3, null]);
});
