/** What the replay's screen and the review's have in common. */

import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { BoardFrame } from "@/board/board_frame.tsx";
import type { Game } from "@/board/game.ts";
import type { Scene } from "@/board/scene.ts";
import { type Preset, TableContext } from "@/board/table_context.ts";
import { IconButton } from "@/ui/icon.tsx";

interface StepButtonsProps {
  /** What the buttons call a step. */
  noun: string;
  lastLabel: string;
  index: number;
  last: number;
  goTo(index: number): void;
  /** What stands between the buttons that go back and those that go on. */
  children: ComponentChildren;
}

export function StepButtons({ noun, lastLabel, index, last, goTo, children }: StepButtonsProps) {
  const [isFirst, isLast] = [index === 0, index === last];
  return (
    <>
      <span class="if-roomy">
        <IconButton icon="first" label={`First ${noun}`} isDisabled={isFirst} onClick={() => goTo(0)} />
      </span>
      <IconButton
        icon="previous"
        label={`Previous ${noun}`}
        isDisabled={isFirst}
        onClick={() => goTo(index - 1)}
      />
      {children}
      <IconButton icon="next" label={`Next ${noun}`} isDisabled={isLast} onClick={() => goTo(index + 1)} />
      <span class="if-roomy">
        <IconButton icon="last" label={lastLabel} isDisabled={isLast} onClick={() => goTo(last)} />
      </span>
    </>
  );
}

/** A position to draw, with the move that is marked in it, if any. */
interface Shown {
  scene: Scene;
  preset?: Preset;
}

/** The position that was drawn last stays until the wanted one has come. */
export function useShown(wanted: Shown | null): Shown | null {
  const shown = useRef(wanted);
  return shown.current = wanted ?? shown.current;
}

interface PlaybackTableProps {
  game: Game;
  shown: Shown | null;
  /** The wanted position has not come yet. */
  isWaiting: boolean;
  trouble: string | null;
  /** The heading, if the bar has none. */
  children?: ComponentChildren;
}

export function PlaybackTable({ game, shown, isWaiting, trouble, children }: PlaybackTableProps) {
  return (
    <main class="match-table" aria-busy={isWaiting}>
      {children}
      {shown && (
        <TableContext value={{ preset: shown.preset }}>
          <BoardFrame game={game} scene={shown.scene} />
        </TableContext>
      )}
      {isWaiting && <p class="replay-wait" role="status">{trouble ?? "Fetching the moves…"}</p>}
    </main>
  );
}
