import assert from "node:assert/strict";
import { ReplaySteps } from "@/ending/replay_steps.ts";
import type { ReplayPage } from "@/protocol/frames.ts";

/** A server whose pages have `size` steps, after it has answered `unprepared` requests with none. */
function serve(length: number, size: number, unprepared = 0): [ReplaySteps, number[]] {
  const starts: number[] = [];
  const fetchPage = (viewer: number | null, start: number): Promise<ReplayPage> => {
    const isReady = starts.push(start) > unprepared;
    const steps = Array.from({ length: isReady ? Math.min(size, length - start) : 0 }, (_, index) => (
      { view: {}, waiting_for: [], events: [{ text: `${viewer} ${start + index}` }], outcome: null }
    ));
    return Promise.resolve({
      type: "replay",
      viewer,
      start,
      steps,
      moves: length - 1,
      length: isReady ? length : null,
    });
  };
  return [new ReplaySteps(fetchPage, () => {}), starts];
}

Deno.test("each page is fetched once, stepping back through a long match", async () => {
  const [steps, starts] = serve(3_200, 32, 2);
  await steps.want({ viewer: 0, step: 0 });
  assert.deepEqual(starts, [0, 0, 0]);
  for (let step = 3_199; step > 0; step--) {
    await steps.want({ viewer: 0, step });
    assert.equal(steps.historyAt({ viewer: 0, step })?.at(-1)?.text, `0 ${step}`);
  }
  // The first page comes twice, because so many steps are not kept.
  assert.deepEqual([starts.length - 3, new Set(starts).size], [100, 100]);
  assert.equal(steps.at({ viewer: 0, step: 3_199 }), undefined);
});

Deno.test("short pages are followed up, and each viewer has pages of their own", async () => {
  const [steps] = serve(100, 5);
  await steps.want({ viewer: null, step: 70 });
  assert.equal(steps.historyAt({ viewer: null, step: 70 })?.length, 33);
  assert.equal(steps.at({ viewer: 1, step: 70 }), undefined);
});

Deno.test("a server that sends no steps is not asked for ever", async () => {
  const [steps, starts] = serve(100, 0);
  await steps.want({ viewer: 0, step: 0 });
  assert.deepEqual([steps.failure instanceof Error, starts], [true, [0]]);
});
