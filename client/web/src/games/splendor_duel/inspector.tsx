/** Describes the tapped piece. A large board has a place for it; on a small one it covers the far player. */

import { useEffect } from "preact/hooks";
import { announce } from "@/ui/announcer.tsx";
import { IconButton } from "@/ui/icon.tsx";
import { CardFace, RoyalFace } from "./faces.tsx";
import { noteOn } from "./notes.ts";
import type { Table } from "./piece.tsx";
import { tokenAt } from "./position.ts";
import { sentences } from "./words.ts";
import { Gem, Sign } from "./symbols.tsx";

interface InspectorProps {
  table: Table;
  /** Why the piece cannot be played, when the move bar does not say so. */
  reason: string;
  /** The spot under the mouse. */
  hovered: string;
  onClose(): void;
}

/** With nothing tapped, a large board describes what is under the mouse, or else the card last bought. */
export function Inspector(
  { table: { scene, builder, inspected, recap }, reason, hovered, onClose }: InspectorProps,
) {
  const { source, kept } = builder.selection;
  const spot = inspected || hovered || recap.bought && `card ${recap.bought}`;
  const note = spot ? noteOn(scene, spot, spot === `card ${source}` ? kept : []) : null;
  const told = inspected && note ? sentences(`${note.title}:`, ...note.lines, reason) : "";
  useEffect(() => announce(told), [told]);
  const { jewels, royals, victory } = scene.catalogue;
  const [kind, name = ""] = spot.split(" ");
  const [jewel, royal, token] = [jewels[name], royals[name], kind === "cell" && tokenAt(scene, name)];
  return (
    <section class="sd-inspector" aria-label="Details" data-is-idle={!inspected}>
      {jewel && (
        <span class="sd-card">
          <CardFace jewel={jewel} />
        </span>
      )}
      {royal && (
        <span class="sd-card">
          <RoyalFace royal={royal} />
        </span>
      )}
      {token && <Gem kind={token} />}
      {note
        ? (
          <div>
            <h2>{note.title}{!inspected && !hovered && ", just bought"}</h2>
            {[...note.lines, reason].map((line) => line && <p key={line}>{` ${line}`}</p>)}
          </div>
        )
        : (
          <ul class="sd-goals">
            <li>
              <Sign name="points" />Win with {victory.points} points,
            </li>
            <li>
              <Sign name="crowns" />or {victory.crowns} crowns,
            </li>
            <li>
              <Gem kind="joker" />or {victory.colour} points in one colour.
            </li>
          </ul>
        )}
      {inspected && <IconButton icon="close" label="Close the details" onClick={onClose} />}
    </section>
  );
}
