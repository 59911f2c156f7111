/** Describes the tapped piece. A large board has a place for it, and a small one lends it that of the tools. */

import { useEffect } from "preact/hooks";
import { nearOrFar } from "@/board/scene.ts";
import { announce } from "@/ui/announcer.tsx";
import { IconButton } from "@/ui/icon.tsx";
import { sentences } from "@/ui/words.ts";
import { Amounts } from "./amounts.tsx";
import { CardFace, RoyalFace } from "./faces.tsx";
import { type Line, noteOn, sentenceOf, subjectOf } from "./notes.ts";
import type { Controls } from "./piece.tsx";
import { type SplendorScene, tokenAt } from "./position.ts";
import { Gem, Sign } from "./symbols.tsx";

interface InspectorProps {
  controls: Controls;
  /** Why the piece cannot be played, when the move bar does not say so. */
  reason: string;
  /** The spot under the mouse. */
  hovered: string;
  onClose(): void;
}

/** With nothing tapped, a large board describes what is under the mouse, or else the card last bought. */
export function Inspector({ controls, reason, hovered, onClose }: InspectorProps) {
  const { scene, builder: { selection }, inspected, recap } = controls;
  const spot = inspected || hovered || recap.bought && `card ${recap.bought}`;
  const note = spot ? noteOn(scene, spot, spot === `card ${selection.source}` ? selection.kept : []) : null;
  const lines = [...note?.lines ?? [], ...reason ? [{ text: reason }] : []];
  const spoken = lines.map((line) => sentences(sentenceOf(scene, line), line.aside));
  const told = inspected ? sentences(`${note?.title}:`, ...spoken) : "";
  useEffect(() => announce(told), [told]);
  return (
    <section class="sd-inspector" aria-label="Details" data-is-idle={!inspected}>
      {note
        ? (
          <div class="sd-note">
            <Picture scene={scene} spot={spot} />
            <div>
              <h2>{note.title}{!inspected && !hovered && ", just bought"}</h2>
              {lines.map((line, index) => <Paragraph key={index} scene={scene} line={line} />)}
            </div>
            {inspected && <IconButton icon="close" label="Close the details" onClick={onClose} />}
          </div>
        )
        : <Goals scene={scene} />}
    </section>
  );
}

function Picture({ scene, spot }: { scene: SplendorScene; spot: string }) {
  const [kind, name = ""] = spot.split(" ");
  const [jewel, royal] = [scene.catalogue.jewels[name], scene.catalogue.royals[name]];
  const face = jewel ? <CardFace jewel={jewel} /> : royal && <RoyalFace royal={royal} />;
  if (face) return <span class="sd-card">{face}</span>;
  return kind === "cell" ? <Gem kind={tokenAt(scene, name) ?? ""} /> : null;
}

function Paragraph({ scene, line: { seat, text, aside } }: { scene: SplendorScene; line: Line }) {
  const side = seat === undefined ? undefined : nearOrFar(scene, seat);
  return (
    <p class={side}>
      {seat !== undefined && <bdi>{subjectOf(scene, seat)}</bdi>} <Amounts text={text} />
      {aside && <span class="sd-aside">{` ${aside}`}</span>}
    </p>
  );
}

function Goals({ scene: { catalogue: { victory } } }: { scene: SplendorScene }) {
  return (
    <div class="sd-goals">
      <h2>Three ways to win</h2>
      <p>
        <Sign name="points" />
        {victory.points} points
      </p>
      <p>
        <Sign name="crowns" />
        {victory.crowns} crowns
      </p>
      <p>
        <Gem kind="joker" />
        {victory.colour} points in one colour
      </p>
    </div>
  );
}
