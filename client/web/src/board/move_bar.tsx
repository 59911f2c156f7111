/** Says what has happened and what to do, previews a move, and sends it. Every board places one. */

import type { ComponentChildren } from "preact";
import { useContext, useEffect } from "preact/hooks";
import { announce } from "@/ui/announcer.tsx";
import { IconButton } from "@/ui/icon.tsx";
import { lastMoveText } from "./last_move.ts";
import type { MoveBuilder } from "./move_builder.ts";
import { headline, type Scene } from "./scene.ts";
import { TableContext } from "./table_context.ts";
import type { Move } from "./use_move.ts";

interface MoveBarProps {
  scene: Scene;
  move: Move<MoveBuilder>;
  /** What to do next, for a player who has a prompt and no proposal yet. */
  hint: string;
  /** Takes the place of the server's words for the last move. */
  lastMove?: ComponentChildren;
  /** The game's own buttons, which stand before the one that sends the move. */
  children?: ComponentChildren;
}

export function MoveBar({ scene, move, hint, lastMove, children }: MoveBarProps) {
  const table = useContext(TableContext);
  const { proposal } = move.builder;
  const told = proposal?.preview ?? (scene.prompt ? hint : "");
  // A replay and a review announce each step themselves.
  useEffect(() => announce(scene.isReplay ? "" : told), [told, scene.prompt?.id]);
  const label = proposal && proposal.action === table.preset?.action && table.preset.label;
  return (
    <section
      class="move-bar"
      aria-label={scene.prompt ? "Your move" : proposal ? "The marked move" : "The last move"}
      data-is-yours={scene.prompt !== null}
    >
      <div class="move-text" tabIndex={0} data-takes-focus>
        {proposal ? <p class="preview">{label && <b>{`${label}: `}</b>}{proposal.preview}</p> : (
          <>
            {!move.back && <p class="last-move">{lastMove ?? lastMoveText(scene)}</p>}
            <p class="hint">{told || `${headline(scene)}.`}</p>
          </>
        )}
      </div>
      <div class="move-buttons">
        {move.back && (
          <span data-undo>
            <IconButton icon="back" label="Undo the last choice" onClick={move.back} />
          </span>
        )}
        {children}
        {proposal && !scene.isReplay && (
          <button
            type="button"
            class="button primary"
            data-confirm={proposal.action}
            aria-disabled={scene.isSending}
            aria-keyshortcuts="Control+Enter"
            onClick={() => table.play?.(proposal.action)}
          >
            {scene.isSending ? "Sending…" : proposal.verb}
          </button>
        )}
        {scene.outcome && table.showScores && (
          <button type="button" class="button primary" onClick={table.showScores}>Result</button>
        )}
      </div>
    </section>
  );
}
