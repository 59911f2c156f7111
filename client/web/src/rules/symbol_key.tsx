/** Lists a board's symbols beside their meanings, and then those that every board has. */

import type { ComponentChild } from "preact";
import { Icon } from "@/ui/icon.tsx";

export type KeyRow = [drawing: ComponentChild, meaning: string];
export type KeyGroup = [title: string, rows: KeyRow[]];

const AROUND_THE_BOARD: KeyGroup = ["Around the board", [
  [<span key="turn" class="turn-mark" />, "Beside a name: it is that player's move."],
  [
    <span key="clock" class="player-clock">4:30</span>,
    "The time that a player has left, if there is a clock.",
  ],
  [<Icon key="away" name="away" />, "That player is not connected."],
  [<Icon key="back" name="back" />, "Undoes your last tap, before a move is sent."],
  [<Icon key="history" name="history" />, "The history: every move so far."],
  [<Icon key="chat" name="chat" />, "The chat. A red number counts its new lines."],
]];

export function SymbolKey({ groups, class: extra = "" }: { groups: KeyGroup[]; class?: string }) {
  return (
    <div class={`symbol-key ${extra}`}>
      {[...groups, AROUND_THE_BOARD].map(([title, rows]) => (
        <div key={title}>
          <h3>{title}</h3>
          <ul>
            {rows.map(([drawing, meaning]) => (
              <li key={meaning}>
                <span class="key-sample" aria-hidden="true">{drawing}</span>
                {meaning}
              </li>
            ))}
          </ul>
        </div>
      ))}
    </div>
  );
}
