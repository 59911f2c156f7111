/** The military track. Each capital is at its player's end, so one's own shields push the pawn up. */

import type { ComponentChild } from "preact";
import { Drawing } from "@/board/drawing.tsx";
import { isYou } from "@/board/scene.ts";
import { times } from "@/board/shapes.ts";
import { leadAfter } from "./outlook.ts";
import type { Controls } from "./piece.tsx";
import { cityOf } from "./position.ts";
import { Glyph, Loss, Points } from "./symbols.tsx";
import { militaryInWords } from "./words.ts";

export function Track({ controls: { scene, move, inspect } }: { controls: Controls }) {
  const { capital_lead: capital, military_zones: zones } = scene.catalogue;
  const { lead } = cityOf(scene, scene.near);
  const [verb = "", item = ""] = move.builder.proposal?.action.split(" ") ?? [];
  const next = ["build", "wonder", "revive"].includes(verb) ? leadAfter(scene, scene.near, item) : lead;
  const spaces = times(2 * capital + 1, (index) => capital - index);
  const zoneAt = (space: number) => zones.find((zone) => Math.abs(space) <= zone.max_lead);

  function markAt(space: number): ComponentChild {
    const [distance, zone] = [Math.abs(space), zoneAt(space)];
    if (space === lead) return <b class="sw-pawn" data-piece="pawn">{distance || ""}</b>;
    if (space === next) return <b class="sw-pawn sw-next">{distance || ""}</b>;
    if (!zone) return <Glyph name="capital" />;
    const { looting_tokens } = cityOf(scene, space > 0 ? scene.far : scene.near);
    if (distance === zone.min_lead && looting_tokens.includes(zone.loot_coins)) {
      return <Loss amount={zone.loot_coins} />;
    }
    return distance === zone.max_lead && distance > 0 && <Points amount={zone.points} />;
  }

  return (
    <button type="button" class="sw-track" onClick={() => inspect({ area: "track" })}>
      <Drawing hasTooltip words={`Military track. ${militaryInWords(scene).join(" ")}`}>
        {spaces.map((space) => {
          const zone = zoneAt(space);
          return (
            <span key={space} style={{ "--zone": zone ? zones.indexOf(zone) : zones.length }}>
              {markAt(space)}
            </span>
          );
        })}
        {isYou(scene, scene.near) && <small>You</small>}
      </Drawing>
    </button>
  );
}
