/** Splendor Duel's table: it holds the selection and what is inspected, and places the parts. */

import { useState } from "preact/hooks";
import { MoveBar } from "@/board/move_bar.tsx";
import { label } from "@/board/scene.ts";
import { useMove } from "@/board/use_move.ts";
import { type SplendorBuilder, startMove } from "./builder.ts";
import { Pyramid, Reserve } from "./cards.tsx";
import { hintFor, stallWarning, whyNot } from "./hints.ts";
import { Holdings } from "./holdings.tsx";
import { Inspector } from "./inspector.tsx";
import type { Controls } from "./piece.tsx";
import { Player } from "./player.tsx";
import { type SplendorScene, tally, tokenAt, type Tokens } from "./position.ts";
import { recapOf } from "./recap.ts";
import { TokenBoard, Tools } from "./tokens.tsx";

export function Board({ scene }: { scene: SplendorScene }) {
  const move = useMove(scene, startMove);
  const { builder } = move;
  const [shownSeat, showSeat] = useState<number | null>(null);
  // What was tapped is described until the position or the selection changes, and then the selected card is.
  const moment = `${scene.version} ${builder.key}`;
  const [tapped, setTapped] = useState<{ moment: string; spot: string } | null>(null);
  const selected = builder.selection.source && `card ${builder.selection.source}`;
  const inspected = tapped?.moment === moment ? tapped.spot : selected;
  const inspect = (spot: string) => setTapped({ moment, spot });

  const [hovered, setHovered] = useState({ version: scene.version, spot: "" });

  const choices = new Set(builder.choices);
  const recap = recapOf(scene);
  const controls: Controls = {
    scene,
    builder,
    recap,
    choices,
    pressed: new Set(builder.pressed),
    invited: new Set(builder.invited),
    inspected,
    gained: gainedBy(scene, builder),
    tap(spot) {
      const [kind, seat] = spot.split(" ");
      if (choices.has(spot)) {
        setTapped(null);
        move.choose(spot);
      } else if (kind === "side" || kind === "pile") showSeat(Number(seat));
      else inspect(spot === inspected ? "" : spot);
    },
  };
  const reason = inspected && !choices.has(inspected) ? whyNot(scene, inspected) : "";
  // A card's details fill the inspector of a phone, so its reason goes to the move bar.
  const isCard = inspected.startsWith("card");

  function closeOnEscape(event: KeyboardEvent): void {
    if (event.key !== "Escape" || shownSeat !== null || !inspected || inspected === selected) return;
    event.preventDefault();
    setTapped(null);
  }

  function noteHover({ target, pointerType }: PointerEvent): void {
    const under = (target as Element).closest<HTMLElement>("[data-spot]")?.dataset.spot ?? "";
    const spot = /^(side|pile|reserve)/.test(under) ? "" : under;
    if (pointerType === "mouse" && spot !== hovered.spot) setHovered({ version: scene.version, spot });
  }

  return (
    <div
      class="splendor"
      data-covered={partUnderInspector(inspected)}
      onKeyDown={closeOnEscape}
      onPointerOver={noteHover}
    >
      <Player controls={controls} seat={scene.far} />
      <Reserve controls={controls} seat={scene.far} />
      <Pyramid controls={controls} />
      <Tools controls={controls} />
      <TokenBoard controls={controls} />
      <Reserve controls={controls} seat={scene.near} />
      <Player controls={controls} seat={scene.near} />
      <Inspector
        controls={controls}
        reason={isCard ? "" : reason}
        hovered={hovered.version === scene.version ? hovered.spot : ""}
        onClose={() => inspect("")}
      />
      <MoveBar
        scene={scene}
        move={move}
        hint={isCard && reason || hintFor(scene, builder)}
        lastMove={
          <>
            {recap.phrase && (
              <>
                <bdi>{label(scene, recap.mover ?? 0)}</bdi> {recap.phrase}.
              </>
            )} {scene.prompt || scene.outcome ? "" : stallWarning(scene)}
          </>
        }
      />
      {shownSeat !== null && <Holdings scene={scene} seat={shownSeat} onClose={() => showSeat(null)} />}
    </div>
  );
}

/** A small board has no place for the inspector, which then stands in for a part that was not tapped. */
function partUnderInspector(inspected: string): "tools" | "tokens" | undefined {
  if (!inspected) return undefined;
  return /^(royal|replenish|privilege)/.test(inspected) ? "tokens" : "tools";
}

function gainedBy(scene: SplendorScene, { selection, gold }: SplendorBuilder): Tokens {
  const [verb, name = ""] = selection.whole.split(" ");
  if (verb === "steal") return { [name]: 1 };
  return tally([...selection.cells, gold, name].map((cell) => tokenAt(scene, cell)));
}
