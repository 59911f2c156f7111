/** The scoresheet's rows: each clash, and then the claims. */

import type { ScoreRow } from "@/board/game.ts";
import type { Showing } from "@/protocol/dream_duel_view.ts";
import { capitalised } from "@/ui/words.ts";
import { clashesOf, type DreamScene, placeOf, showingOf, sideOf } from "./position.ts";
import { Glyph } from "./symbols.tsx";

export function scoreRows(scene: DreamScene): ScoreRow[] {
  const clashes = clashesOf(scene).map((clash): ScoreRow => ({
    label: `${clash.number}. ${capitalised(clash.called)}`,
    values: [shown(scene, showingOf(clash, 0)), shown(scene, showingOf(clash, 1))],
    winner: clash.winner,
  }));
  return [...clashes, {
    label: "Claims",
    values: [sideOf(scene, 0).claims.length, sideOf(scene, 1).claims.length],
  }];
}

function shown(scene: DreamScene, { card, total, spark }: Showing) {
  return (
    <>
      {`${total} ${placeOf(scene, card).name} `}
      {spark && (
        <span role="img" aria-label="with a Spark" title="With a Spark">
          <Glyph name="spark" />
        </span>
      )}
    </>
  );
}
