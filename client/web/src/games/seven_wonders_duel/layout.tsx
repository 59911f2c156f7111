/** The cards of the age, with the progress tokens and the discard pile in two of its empty corners. */

import { Drawing } from "@/board/drawing.tsx";
import type { Place } from "@/protocol/seven_wonders_duel_catalogue.ts";
import { Icon } from "@/ui/icon.tsx";
import { count } from "@/ui/words.ts";
import { Fitted } from "./fitted.tsx";
import { type Controls, Piece } from "./piece.tsx";
import { nameOf, type WondersScene } from "./position.ts";
import { NUMERALS, placeInWords } from "./words.ts";

/** Rows are face up and face down by turns, and a face-down row needs to show less of itself. */
function position({ row, x }: Place) {
  return { "--x": x, "--up": Math.ceil(row / 2), "--down": Math.floor(row / 2), "--row": row + 1 };
}

export function BoardTokens({ controls }: { controls: Controls }) {
  return (
    <div class="sw-tokens" role="group" aria-label="Progress tokens on the board">
      {controls.scene.view.progress_tokens.map((item) => (
        <Piece key={item} controls={controls} item={item}>
          <span class="sw-token-name">{nameOf(controls.scene, item)}</span>
        </Piece>
      ))}
    </div>
  );
}

/** Where the last move took a card from, and what became of the card. */
function EmptiedSlot({ scene, place, action }: { scene: WondersScene; place: Place; action: string }) {
  const [verb, item = ""] = action.split(" ");
  const name = nameOf(scene, item);
  const captions = verb === "discard"
    ? [`${name} discarded`, "Discarded", <Icon key="icon" name="trash" />]
    : verb === "build"
    ? [`${name} built`, "Built"]
    : [`Used for ${name}`, "Wonder"];
  return (
    <div
      class="sw-slot sw-emptied"
      style={position(place)}
      data-is-face-up={place.dealt_face_up}
      aria-hidden="true"
    >
      <Fitted class="sw-caption" versions={captions} />
    </div>
  );
}

export function Layout({ controls }: { controls: Controls }) {
  const { scene, inspect } = controls;
  const { age, layout, discard, last_moves } = scene.view;
  const places = scene.catalogue.layouts[age - 1] ?? [];
  // The cards that can be taken come last, next to the player's wonders and the move bar in the tab order.
  const slots = places.flatMap((place, index) => layout[index] ? { ...layout[index], place, index } : [])
    .sort((one, other) => Number(one.accessible) - Number(other.accessible));
  // The cards spread out each time that two rows are gone, with the marks of the last move.
  const inUse = places.filter((_, index) => layout[index] || last_moves.some(({ slot }) => slot === index));
  const steps = Math.max(1, ...inUse.map(({ row }) => Math.ceil(row / 2)));
  return (
    <div class="sw-layout" data-age={age} data-steps={steps}>
      <BoardTokens controls={controls} />
      <div class="sw-corner">
        <h2>Age {NUMERALS[age]}</h2>
        <button
          type="button"
          class="sw-pile"
          data-holds={discard.join(" ")}
          onClick={() => inspect({ area: "pile" })}
        >
          <Drawing hasTooltip words={`Discard pile, ${count(discard.length, "card")}`}>
            <Icon name="trash" />
            <small>Discards</small>
            {discard.length}
          </Drawing>
        </button>
      </div>
      {last_moves.map(({ slot, action }) => {
        const place = places[slot ?? -1];
        return place && <EmptiedSlot key={slot} scene={scene} place={place} action={action} />;
      })}
      {slots.map(({ card, back, accessible, place, index }) =>
        card
          ? (
            <Piece
              key={card}
              controls={controls}
              item={card}
              class={`sw-slot sw-sized ${accessible ? "" : "sw-covered"}`}
              style={position(place)}
            />
          )
          : (
            <div
              key={`${age}-${index}`}
              class="sw-slot sw-back"
              style={position(place)}
              role="img"
              aria-label={`A face-down ${back === "guild" ? "guild" : "card"}. ${placeInWords(scene, index)}`}
              data-back={back === "guild" ? back : age}
              data-piece={`back-${age}-${index}`}
              onClick={() => inspect({ faceDown: index })}
            >
              {back === "guild" ? "Guild" : NUMERALS[age]}
            </div>
          )
      )}
    </div>
  );
}
