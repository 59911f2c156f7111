/** The cards on the table: the pyramid with its decks, and each player's reserve. */

import { isYou, nearOrFar, whose } from "@/board/scene.ts";
import { times } from "@/board/shapes.ts";
import { count, sentences } from "@/ui/words.ts";
import { CardBack, CardFace, OpponentReach, Reach } from "./faces.tsx";
import { noteOn, sentenceOf } from "./notes.ts";
import { type Controls, Piece } from "./piece.tsx";
import { jewelOf, sideOf } from "./position.ts";
import { priceFor } from "./prices.ts";
import { Sign } from "./symbols.tsx";

function Card({ controls, card }: { controls: Controls; card: string }) {
  const { scene, recap, builder, gained } = controls;
  const [jewel, price] = [jewelOf(scene, card), scene.view.prices[card]];
  const theirs = scene.viewer === null ? null : priceFor(scene, scene.far, card);
  const { title, lines } = noteOn(scene, `card ${card}`);
  const reach = price?.buyable ? ", affordable" : price?.shortfall ? `, ${price.shortfall} short` : "";
  const isNew = recap.fresh.has(card);
  return (
    <Piece
      controls={controls}
      spot={`card ${card}`}
      label={sentences(
        `${title}${reach}:`,
        ...lines.map((line) => sentenceOf(scene, line)),
        isNew && "New here.",
      )}
      class="sd-card"
      data-piece={card}
      data-from={`deck-${jewel.level}`}
      data-is-buyable={price?.buyable}
    >
      <CardFace jewel={jewel} price={price ?? theirs} isNew={isNew}>
        {/* Looking at a card selects a gold, which must not make every card seem nearer. */}
        {price && (
          <Reach
            price={price}
            gained={builder.gold ? {} : gained}
            isOffered={controls.choices.has(`card ${card}`)}
          />
        )}
        {theirs && <OpponentReach price={theirs} />}
      </CardFace>
    </Piece>
  );
}

export function Pyramid({ controls }: { controls: Controls }) {
  const { pyramid, supply } = controls.scene.view;
  return (
    <section class="sd-pyramid" aria-label="Cards for sale">
      {pyramid.toReversed().map(({ level, deck_size, cards }) => (
        <div key={level} class="sd-tier" role="group" aria-label={`Level ${level}`}>
          <Piece
            controls={controls}
            spot={`card deck-${level}`}
            label={`Level ${level} deck, ${count(deck_size, "card")}`}
            class="sd-deck"
            data-piece={`deck-${level}`}
            data-is-empty={!deck_size}
          >
            <CardBack level={level} size={deck_size} />
          </Piece>
          {cards.map((card, slot) =>
            card ? <Card key={card} controls={controls} card={card} /> : <span key={slot} class="sd-slot" />
          )}
        </div>
      ))}
      <Piece
        controls={controls}
        spot="supply"
        label={`Supply: ${count(supply, "privilege")}`}
        class="sd-supply"
      >
        <span>{supply ? times(supply, (key) => <Sign key={key} name="take_privilege" />) : 0}</span>
        <span>Privilege supply</span>
      </Piece>
    </section>
  );
}

/** The viewer's first empty slot is the way to reserve a card that could also be bought. */
export function Reserve({ controls, seat }: { controls: Controls; seat: number }) {
  const { scene, choices } = controls;
  const { reserve } = sideOf(scene, seat);
  const isNear = seat === scene.near;
  const isOffered = isNear && choices.has("reserve");
  const empty = scene.catalogue.reserve_limit - reserve.length - Number(isOffered);
  return (
    <section
      class={`sd-reserve ${nearOrFar(scene, seat)}`}
      aria-label={`${whose(scene, seat)} reserve, ${reserve.length} of ${scene.catalogue.reserve_limit}`}
    >
      <span class="sd-caption" aria-hidden="true">
        {isYou(scene, scene.near) && <span class="long">{isNear ? "Your reserve" : "Their reserve"}</span>}
        <span>Reserved</span>
      </span>
      {reserve.map(({ card, level }, slot) =>
        card ? <Card key={card} controls={controls} card={card} /> : (
          <Piece
            key={slot}
            controls={controls}
            spot={`blind ${level} ${seat} ${slot}`}
            label={`Hidden level ${level} card`}
            class="sd-card"
            data-piece={`blind-${seat}-${slot}`}
            data-from={`deck-${level}`}
          >
            <CardBack level={level} />
          </Piece>
        )
      )}
      {isOffered && (
        <Piece controls={controls} spot="reserve" label="Reserve instead" class="sd-tool">
          <span>Reserve instead</span>
        </Piece>
      )}
      {times(empty, (slot) => <span key={`empty ${slot}`} class="sd-slot" />)}
    </section>
  );
}
