/** Describes the tapped piece. A large board has a place for it; on a small one it covers the far player. */

import { useEffect } from "preact/hooks";
import { announce } from "@/ui/announcer.tsx";
import { IconButton } from "@/ui/icon.tsx";
import { CardFace, RoyalFace } from "./faces.tsx";
import { noteOn } from "./notes.ts";
import type { Table } from "./piece.tsx";
import { sentences } from "./words.ts";
import { Gem, Sign } from "./symbols.tsx";

interface InspectorProps {
  table: Table;
  /** Why the piece cannot be played, when the move bar has no room to say so. */
  reason: string;
  onClose(): void;
}

export function Inspector({ table: { scene, builder, inspected }, reason, onClose }: InspectorProps) {
  const { source, kept } = builder.selection;
  const note = inspected ? noteOn(scene, inspected, inspected === `card ${source}` ? kept : []) : null;
  const told = note ? sentences(`${note.title}:`, ...note.lines, reason) : "";
  useEffect(() => announce(told), [told]);
  const { jewels, royals, victory } = scene.catalogue;
  const name = inspected.split(" ")[1] ?? "";
  const [jewel, royal] = [jewels[name], royals[name]];
  if (!note) {
    return (
      <section key="idle" class="sd-inspector idle" aria-label="Ways to win">
        <div>
          <h2>Three ways to win</h2>
          <p>
            <Sign name="points" /> {victory.points} points
          </p>
          <p>
            <Sign name="crowns" /> {victory.crowns} crowns
          </p>
          <p>
            <Gem kind="joker" /> {victory.colour} points in one colour
          </p>
        </div>
      </section>
    );
  }
  return (
    <section class="sd-inspector" aria-label="Details">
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
      <div>
        <h2>{note.title}</h2>
        {[...note.lines, reason].map((line) => line && <p key={line}>{` ${line}`}</p>)}
      </div>
      <IconButton icon="close" label="Close the details" onClick={onClose} />
    </section>
  );
}
