/** The military track. Each capital is at its player's end, so one's own shields push the pawn up. */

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
  return (
    <button
      type="button"
      class="sw-track"
      onClick={() => inspect({ area: "track" })}
    >
      <Drawing hasTooltip words={`Military track. ${militaryInWords(scene).join(" ")}`}>
        {spaces.map((space) => {
          const distance = Math.abs(space);
          const zone = zones.find((each) => distance <= each.max_lead);
          const { looting_tokens } = cityOf(scene, space > 0 ? scene.far : scene.near);
          return (
            <span
              key={space}
              style={{ "--zone": zone ? zones.indexOf(zone) : zones.length }}
            >
              {space === lead
                ? <b class="sw-pawn" data-piece="pawn">{distance || ""}</b>
                : space === next
                ? <b class="sw-pawn sw-next">{distance || ""}</b>
                : !zone
                ? <Glyph name="capital" />
                : distance === zone.min_lead && looting_tokens.includes(zone.loot_coins)
                ? <Loss amount={zone.loot_coins} />
                : distance === zone.max_lead && distance > 0 && <Points amount={zone.points} />}
            </span>
          );
        })}
        {isYou(scene, scene.near) && <small>You</small>}
      </Drawing>
    </button>
  );
}
