/** The count of clashes, and the terrain cycle. */

import { capitalised } from "@/ui/words.ts";
import type { PartProps } from "./parts.ts";
import { Piece } from "./piece.tsx";
import { beats, type DreamScene, placeOf } from "./position.ts";
import { Glyph, TerrainBadge } from "./symbols.tsx";
import { describeCycle } from "./words.ts";

export function Status({ scene, move, inspect }: PartProps) {
  const lock = scene.view.lock ?? move.builder.lock;
  return (
    <section class="dd-status" aria-label="Clashes and terrain">
      <button type="button" aria-haspopup="dialog" onClick={() => inspect("clashes")}>
        Clash {scene.view.clash} of {scene.catalogue.max_clashes}
      </button>
      <Piece
        name={`Terrain: ${describeCycle(scene)}`}
        aria-haspopup="dialog"
        onClick={() => inspect("terrain")}
      >
        <Cycle scene={scene} own={lock ? placeOf(scene, lock.card).terrain : undefined} />
      </Piece>
    </section>
  );
}

/** Each terrain points at the one that it beats. The first comes again at the end. */
export function Cycle({ scene, own }: { scene: DreamScene; own?: string }) {
  const names = Object.keys(scene.catalogue.terrains);
  const order = names.slice(0, 1);
  while (order.length <= names.length) order.push(beats(scene, order.at(-1) ?? ""));
  return (
    <span class="dd-cycle" aria-hidden="true">
      {order.map((terrain, index) => (
        <span key={index} data-is-own={terrain === own}>
          {index > 0 && <Glyph name="arrow" />}
          <TerrainBadge terrain={terrain} />
          <i>{capitalised(terrain)}</i>
        </span>
      ))}
    </span>
  );
}
