/** The cards of the age, with the progress tokens and the discard pile in two of its empty corners. */

import type { Place } from "@/protocol/seven_wonders_duel_catalogue.ts";
import { Icon } from "@/ui/icon.tsx";
import { count } from "@/ui/words.ts";

import { type Controls, Piece } from "./piece.tsx";
import { Glyph } from "./symbols.tsx";
import { NUMERALS, placeInWords } from "./words.ts";

/** Rows are face up and face down by turns, and a face-down row needs to show less of itself. */
function position({ row, x }: Place) {
  return { "--x": x, "--up": Math.ceil(row / 2), "--down": Math.floor(row / 2), "--row": row + 1 };
}

export function BoardTokens({ controls }: { controls: Controls }) {
  return (
    <div class="sw-tokens" role="group" aria-label="Progress tokens on the board">
      {controls.scene.view.progress_tokens.map((item) => (
        <Piece
          key={item}
          controls={controls}
          item={item}
        />
      ))}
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
  // Once Age III's last two rows are gone, with the marks of the last move, the other five spread out.
  const isDeep = places.some(({ row }, index) =>
    row > 4 && (layout[index] || last_moves.some(({ slot }) => slot === index))
  );
  return (
    <div class="sw-layout" data-age={age} data-is-deep={isDeep}>
      <BoardTokens controls={controls} />
      <div class="sw-corner">
        <h2>Age {NUMERALS[age]}</h2>
        <button
          type="button"
          class="sw-pile"
          aria-label={`Discard pile, ${count(discard.length, "card")}`}
          data-holds={discard.join(" ")}
          onClick={() => inspect({ area: "pile" })}
        >
          <Icon name="trash" />
          {discard.length}
        </button>
      </div>
      {last_moves.map(({ slot, action }) => {
        const place = places[slot ?? -1];
        const [verb] = action.split(" ");
        return place && (
          <div
            key={slot}
            class="sw-slot sw-emptied"
            style={position(place)}
            aria-hidden="true"
          >
            {verb === "discard"
              ? <Icon name="trash" />
              : <Glyph name={verb === "build" ? "check" : "wonder"} />}
          </div>
        );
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
              key={index}
              class="sw-slot sw-back"
              style={position(place)}
              role="img"
              aria-label={`A face-down ${back === "guild" ? "guild" : "card"}. ${placeInWords(scene, index)}`}
              data-back={back}
              onClick={() => inspect({ faceDown: index })}
            >
              {back === "guild" ? "Guild" : NUMERALS[age]}
            </div>
          )
      )}
    </div>
  );
}
