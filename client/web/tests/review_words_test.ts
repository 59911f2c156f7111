import assert from "node:assert/strict";
import { practiceCauses } from "@/board/practice.ts";
import type { JudgedMove } from "@/protocol/frames.ts";
import { chancesOf, gradeOf, remarksOn } from "@/review/words.ts";

const BEST: JudgedMove = {
  ...{ step: 4, seat: 0, action: "a", best: "a", chance: 0.6, loss: 0, noise: 0, verdict: null, luck: null },
  ...{ is_forced: false, is_simultaneous: false, why_unjudged: null },
};

const CASES: [Partial<JudgedMove>, grade: string, chances: string[], remarks: string][] = [
  [{ luck: 0.004 }, "Best move", ["60%"], ""],
  [{ is_forced: true, is_simultaneous: true }, "Forced", ["60%"], "There was no other legal move."],
  [{ best: "b", loss: 0.2, noise: 0.2 }, "Unclear", ["60%"], "It lost no more than the noise."],
  [{ best: "b", loss: 0.03, luck: -0.06 }, "Good move", ["60%", "57%"], "Luck after it: −6."],
  [
    { best: "b", loss: 0.149, verdict: "mistake", is_simultaneous: true },
    "Mistake",
    ["60%", "46%"],
    "Judged against the opponent’s likely mix.",
  ],
  [
    { best: null, chance: null, loss: null, noise: null, why_unjudged: "Unseen." },
    "Not judged",
    [],
    "Unseen.",
  ],
];

for (const [fields, ...words] of CASES) {
  Deno.test(`the words for a move that is graded "${words[0]}"`, () => {
    const move = { ...BEST, ...fields };
    assert.deepEqual([gradeOf(move), chancesOf(move), remarksOn(move)], words);
  });
}

Deno.test("what came before a start position is no cause of this match's practice", () => {
  const hint = { text: "", kind: "practice", cause: "hint" };
  const [start, takeback] = [{ ...hint, cause: "start" }, { text: "", kind: "takeback", events: 1 }];
  assert.deepEqual(practiceCauses([takeback, hint, takeback]), ["takeback", "hint"]);
  assert.deepEqual(practiceCauses([hint, start, takeback]), ["start", "takeback"]);
  assert.deepEqual(practiceCauses([{ text: "", kind: "practice" }]), []);
});
