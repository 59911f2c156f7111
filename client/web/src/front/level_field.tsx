import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Choice } from "./choice.tsx";

const LEVELS = ["easy", "standard", "strong"] as const;

type Level = typeof LEVELS[number];

/** The choice of a rival's level, and the level that is chosen. */
export function useLevelField(): [field: VNode, level: Level] {
  const [level, setLevel] = useState<Level>("standard");
  const field = <Choice label="Level" values={LEVELS} chosen={level} onChoose={setLevel} />;
  return [field, level];
}
