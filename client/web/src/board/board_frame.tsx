/** Holds a game's board, and gives it its size, its keys and its animations. */

import { Component, createRef } from "preact";
import type { Game } from "./game.ts";
import { handleBoardKey } from "./keyboard.ts";
import { animateFrom, areAnimationsSeen, type Places, snapshot } from "./motion.ts";
import type { Scene } from "./scene.ts";
import { isTakeback } from "./takebacks.ts";

interface BoardFrameProps {
  game: Game;
  scene: Scene;
}

function takebacksIn({ allEvents, isReplay }: Scene): number {
  return isReplay ? 0 : allEvents.filter(isTakeback).length;
}

/** It is a class because only a class is told just before the page changes. */
export class BoardFrame extends Component<BoardFrameProps> {
  private readonly frame = createRef<HTMLDivElement>();
  private readonly onKey = (event: KeyboardEvent) => {
    if (this.frame.current && !this.props.scene.isReplay) handleBoardKey(this.frame.current, event);
  };

  override componentDidMount(): void {
    addEventListener("keydown", this.onKey);
  }

  override componentWillUnmount(): void {
    removeEventListener("keydown", this.onKey);
  }

  override getSnapshotBeforeUpdate({ scene }: BoardFrameProps): Places | null {
    const hasMoved = scene.version !== this.props.scene.version && scene.viewer === this.props.scene.viewer;
    return hasMoved && areAnimationsSeen() && this.frame.current ? snapshot(this.frame.current) : null;
  }

  override componentDidUpdate({ scene }: BoardFrameProps, _state: unknown, before: Places | null): void {
    const isBackwards = takebacksIn(this.props.scene) > takebacksIn(scene);
    if (before && this.frame.current) animateFrom(this.frame.current, before, isBackwards);
  }

  override render({ game: { Board }, scene }: BoardFrameProps) {
    // A takeback starts the board afresh, since its selection or open sheet may be of a piece that has gone.
    return (
      <div class="board" ref={this.frame} data-version={scene.version}>
        <Board key={takebacksIn(scene)} scene={scene} />
      </div>
    );
  }
}
