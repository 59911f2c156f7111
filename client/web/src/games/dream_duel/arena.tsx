/** The middle of the table: the clash that is being prepared, or the last one with its totals. */

import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { isYou, label, nearOrFar, type Seat } from "@/board/scene.ts";
import { times } from "@/board/shapes.ts";
import type { Clash, Lock, Showing } from "@/protocol/dream_duel_view.ts";
import { capitalised } from "@/ui/words.ts";
import { Back, Face } from "./card.tsx";
import { type PartProps, pieceId } from "./parts.ts";
import { Night } from "./pictures.tsx";
import { Piece } from "./piece.tsx";
import { type DreamScene, placeOf, showingOf, sideOf } from "./position.ts";
import { Glyph } from "./symbols.tsx";
import { describeCard, editionOf, fateOf, terrainWin } from "./words.ts";

export function Arena(part: PartProps) {
  const { scene, move } = part;
  const { last_clash: last, called } = scene.view;
  const lock = scene.view.lock ?? move.builder.lock;
  // A quick opponent calls again at once, so a reveal stays until the viewer turns to the next clash.
  const clash = scene.outcome || !(lock || (scene.isReplay && called)) ? last : null;
  // A reveal is animated once: not after a reload, and not when a card is unselected.
  const seen = useRef(last?.number);
  if (!clash) seen.current = last?.number;
  return (
    <section class="dd-arena" aria-label={clash ? `Result of clash ${clash.number}` : "This clash"}>
      <Night />
      <div key={clash?.number} class="dd-clash" data-is-new={!!clash && clash.number !== seen.current}>
        {clash ? <Reveal {...part} clash={clash} /> : <Preparation {...part} lock={lock} />}
      </div>
    </section>
  );
}

function Slot({ scene, seat, children }: { scene: DreamScene; seat: Seat; children: ComponentChildren }) {
  return (
    <div class={`dd-slot ${nearOrFar(scene, seat)}`}>
      <bdi>{label(scene, seat)}</bdi>
      {children}
    </div>
  );
}

function Preparation({ scene, move, inspect, lock }: PartProps & { lock: Lock | null }) {
  const { called, caller } = scene.view;
  const rating = called ?? move.builder.rating;
  const doing = (seat: Seat) => scene.outcome ? "" : called ? "Choosing…" : seat === caller ? "Calling…" : "";
  return (
    <>
      {[scene.near, scene.far].map((seat) => (
        <Slot key={seat} scene={scene} seat={seat}>
          {lock && seat === scene.viewer
            ? (
              <Piece
                key={lock.card}
                class="dd-card"
                name={`${scene.view.lock ? "Locked" : "Chosen"}: ${describeCard(scene, lock.card)}`}
                aria-haspopup="dialog"
                onClick={() => inspect({ card: lock.card })}
              >
                <Face
                  scene={scene}
                  card={lock.card}
                  rating={lock.rating ?? called}
                  hasSpark={lock.spark}
                  tag={scene.view.lock ? "Locked" : undefined}
                />
              </Piece>
            )
            : sideOf(scene, seat).locked
            ? <Back />
            : <span class="dd-vacant">{doing(seat)}</span>}
        </Slot>
      ))}
      <p class="dd-middle dd-call">
        <span class="dd-moon">{rating && <Glyph name={rating} />}</span>
        <b>{rating ? capitalised(rating) : "Dream Duel"}</b>
        {rating ? "The higher total wins" : `First to ${scene.catalogue.claims_to_win} claims`}
        {!rating && <span>{editionOf(scene)}</span>}
      </p>
    </>
  );
}

/** Every copy in the hand, so that whichever was played flies here. */
function piecesOf(scene: DreamScene, card: string): string {
  return times(placeOf(scene, card).copies, (copy) => pieceId(card, copy)).join(" ");
}

function Reveal({ scene, inspect, clash }: PartProps & { clash: Clash }) {
  return (
    <>
      {[scene.near, scene.far].map((seat) => {
        const { card, spark, power_note: note } = showingOf(clash, seat);
        const fate = fateOf(scene, clash, seat);
        return (
          <Slot key={seat} scene={scene} seat={seat}>
            <Piece
              class="dd-card"
              data-has-won={clash.winner === seat}
              data-holds={seat === scene.viewer ? piecesOf(scene, card) : undefined}
              name={`${fate}, ${spark ? `with a Spark (${note})` : "no Spark"}: ${describeCard(scene, card)}`}
              aria-haspopup="dialog"
              onClick={() => inspect({ card })}
            >
              <Face scene={scene} card={card} hasSpark={spark} note={note ?? "No Spark"} tag={fate} />
            </Piece>
          </Slot>
        );
      })}
      <div class="dd-middle">
        <Totals scene={scene} clash={clash} />
      </div>
    </>
  );
}

/** A player reads it from their own side, because there is little room for a name. */
function Verdict({ scene, clash: { number, winner, veiled } }: { scene: DreamScene; clash: Clash }) {
  if (winner === null) return <p class="dd-verdict">Clash {number}: {veiled ? "Veiled draw" : "a draw"}</p>;
  if (isYou(scene, 1 - winner)) return <p class="dd-verdict">You lost clash {number}</p>;
  return (
    <p class="dd-verdict">
      <bdi>{label(scene, winner)}</bdi> won clash {number}
    </p>
  );
}

/** Who won, and how each total adds up. */
export function Totals({ scene, clash }: { scene: DreamScene; clash: Clash }) {
  const { winner, called } = clash;
  const bonus = (value: number) => value ? `+${value}` : "0";
  const rows: [string, (showing: Showing) => string | number][] = [
    [`Base (${capitalised(called)})`, (showing) => showing.base],
    ["Power", (showing) => bonus(showing.power_bonus)],
    [terrainWin(scene, clash) ?? "Terrain", (showing) => bonus(showing.terrain_bonus)],
    ["Total", (showing) => showing.total],
  ];
  const cell = (seat: Seat, value: (showing: Showing) => string | number) => (
    <td data-has-won={winner === seat}>{value(showingOf(clash, seat))}</td>
  );
  return (
    <>
      <Verdict scene={scene} clash={clash} />
      <table class="dd-totals">
        <thead class="visually-hidden">
          <tr>
            <th scope="col">{label(scene, scene.near)}</th>
            <th scope="col">Part</th>
            <th scope="col">{label(scene, scene.far)}</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(([name, value]) => (
            <tr key={name}>
              {cell(scene.near, value)}
              <th scope="row">{name}</th>
              {cell(scene.far, value)}
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}
