/** Holds a game's board, and gives it its size, its keys, its animations and a focus that is never lost. */

import { Component, createRef } from "preact";
import type { Game } from "./game.ts";
import { handleBoardKey } from "./keyboard.ts";
import { animateFrom, type Places, prefersNoMotion, snapshot } from "./motion.ts";
import type { Scene } from "./scene.ts";

interface BoardFrameProps {
  game: Game;
  scene: Scene;
}

/** It is a class because only a class is told just before the page changes. */
export class BoardFrame extends Component<BoardFrameProps> {
  private readonly frame = createRef<HTMLDivElement>();
  private focused: Element | null = null;
  private readonly onKey = (event: KeyboardEvent) => {
    if (this.frame.current && !this.props.scene.isReplay) handleBoardKey(this.frame.current, event);
  };
  // A board redraws by itself when the selection changes, so its changes are watched for.
  private readonly watcher = new MutationObserver(() => {
    if (this.focused?.isConnected !== false || document.activeElement !== document.body) return;
    this.frame.current?.querySelector<HTMLElement>(".move-text")?.focus({ preventScroll: true });
  });

  override componentDidMount(): void {
    addEventListener("keydown", this.onKey);
    if (this.frame.current) this.watcher.observe(this.frame.current, { childList: true, subtree: true });
  }

  override componentWillUnmount(): void {
    removeEventListener("keydown", this.onKey);
    this.watcher.disconnect();
  }

  override getSnapshotBeforeUpdate({ scene }: BoardFrameProps): Places | null {
    const hasMoved = scene.version !== this.props.scene.version && scene.viewer === this.props.scene.viewer;
    const isSeen = !document.hidden && !prefersNoMotion();
    return hasMoved && isSeen && this.frame.current ? snapshot(this.frame.current) : null;
  }

  override componentDidUpdate(_props: unknown, _state: unknown, before: Places | null): void {
    if (before && this.frame.current) animateFrom(this.frame.current, before);
  }

  override render({ game: { Board }, scene }: BoardFrameProps) {
    return (
      <div
        class="board"
        ref={this.frame}
        data-version={scene.version}
        onFocusIn={(event) => this.focused = event.target as Element}
      >
        <Board scene={scene} />
      </div>
    );
  }
}
