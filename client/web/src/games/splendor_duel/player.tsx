/** A player's panel: their three races to victory, and their tokens, bonuses and points of each kind. */

import { PlayerTag } from "@/board/player_tag.tsx";
import { nearOrFar, type Seat, whose } from "@/board/scene.ts";
import type { Price } from "@/protocol/splendor_duel_view.ts";
import { capitalised, count } from "@/ui/words.ts";
import { standingOf } from "./notes.ts";
import { type Controls, Piece } from "./piece.tsx";
import { colourOf, sideOf, type Tokens, total } from "./position.ts";
import { payment } from "./prices.ts";
import { Gem, Sign } from "./symbols.tsx";

export function Player({ controls, seat }: { controls: Controls; seat: Seat }) {
  const { scene } = controls;
  const { colours, tokens, token_limit, victory, royal_at_crowns } = scene.catalogue;
  const side = sideOf(scene, seat);
  const { progress } = side;
  const best = colours.find((colour) => progress.colour && side.colour_points[colour] === progress.colour);
  const colourless = side.cards.filter((card) => !colours.includes(colourOf(scene, seat, card) ?? ""));
  const change = changeOf(controls, seat);
  const held = total(side.tokens) + total(change);
  return (
    <section
      class={`sd-player ${nearOrFar(scene, seat)}`}
      aria-label={`${whose(scene, seat)} side`}
      data-is-to-move={scene.waitingFor.includes(seat)}
    >
      <PlayerTag scene={scene} seat={seat} />
      <Piece
        controls={controls}
        spot={`side ${seat}`}
        label={`${standingOf(scene, seat).join(", ")}. Show the cards`}
        class="sd-races"
        data-holds={[...colourless, ...side.royals].join(" ")}
      >
        {side.royals.length > 0 && (
          <b>
            <Sign name="royal" />
            {side.royals.length}
          </b>
        )}
        {side.privileges > 0 && (
          <b>
            <Sign name="take_privilege" />
            {side.privileges}
          </b>
        )}
        <Race value={progress.points} goal={victory.points} sign="points" />
        <Race value={progress.crowns} goal={victory.crowns} sign="crowns" marks={royal_at_crowns} />
        <Race value={progress.colour} goal={victory.colour} gem={best ?? "joker"} />
      </Piece>
      <div class="sd-piles">
        {Object.keys(tokens).map((kind) => (
          <Pile key={kind} controls={controls} seat={seat} kind={kind} change={change[kind] ?? 0} />
        ))}
        <span class="sd-held" aria-hidden="true" data-is-over={held > token_limit}>
          <span>
            <b>{held}</b>/{token_limit}
          </span>tokens
        </span>
        <span class="sd-key" aria-hidden="true">
          <Sign name="bonus" />bonuses
        </span>
      </div>
    </section>
  );
}

/** What the selected move does to a player's tokens. */
function changeOf({ scene, builder, gained }: Controls, seat: Seat): Tokens {
  const { source, kept, whole } = builder.selection;
  const [verb, kind = ""] = whole.split(" ");
  if (seat === scene.far) return verb === "steal" ? { [kind]: -1 } : {};
  if (verb === "discard") return { [kind]: -1 };
  if (!builder.isBuying) return gained;
  const paid = payment(scene.view.prices[source] as Price, kept);
  return Object.fromEntries(Object.entries(paid).map(([kind, number]) => [kind, -number]));
}

interface RaceProps {
  value: number;
  goal: number;
  sign?: string;
  gem?: string;
  /** Where on the way a royal is earned. */
  marks?: number[];
}

export function Race({ value, goal, sign, gem = "", marks = [] }: RaceProps) {
  return (
    <span class="sd-race" data-is-close={value >= goal * 0.8} style={{ "--part": value / goal }}>
      {sign ? <Sign name={sign} /> : <Gem kind={gem} />}
      <b>{value}</b>/{goal}
      {marks.map((mark) => <i key={mark} style={{ "--part": mark / goal }} />)}
    </span>
  );
}

function Pile(
  { controls, seat, kind, change }: { controls: Controls; seat: Seat; kind: string; change: number },
) {
  const { scene, recap } = controls;
  const side = sideOf(scene, seat);
  const [held, bonuses, points = 0] = [side.tokens[kind] ?? 0, side.bonuses[kind], side.colour_points[kind]];
  const spot = `pile ${seat} ${kind}`;
  const cards = bonuses === undefined
    ? ""
    : `, ${count(bonuses, "bonus", "bonuses")}, ${count(points, "point")}`;
  const use = controls.builder.isBuying && controls.choices.has(spot) ? ". Keep one and pay gold" : "";
  const last = scene.history.findLast((event) => "mover" in event);
  const cells = last?.mover === seat ? (last.cells as string[] | undefined) ?? [] : [];
  const owned = side.cards.filter((card) => colourOf(scene, seat, card) === kind);
  const isJustTaken = seat === scene.far && recap.mover === seat && recap.taken.has(kind);
  return (
    <Piece
      controls={controls}
      spot={spot}
      label={`${capitalised(kind)}: ${count(held, "token")}${cards}${use}`}
      class="sd-pile"
      data-kind={kind}
      data-holds={[...owned, ...cells.map((cell) => `${cell}-${kind}`)].join(" ")}
    >
      <span class="sd-count" data-is-none={!held}>
        <Gem kind={kind} />
        <b class={isJustTaken ? "sd-taken" : undefined}>{held}</b>
        {change !== 0 && <b class="sd-change">{change > 0 ? "+" : "−"}{Math.abs(change)}</b>}
      </span>
      {bonuses !== undefined && (
        <span class="sd-owned">
          {bonuses > 0 && (
            <span>
              <Sign name="bonus" />
              {bonuses}
            </span>
          )}
          {points > 0 && (
            <span>
              <Sign name="points" />
              {points}
            </span>
          )}
        </span>
      )}
    </Piece>
  );
}
