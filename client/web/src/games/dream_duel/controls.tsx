/** The row under the hand: the four ratings before a call, and after it the ways to spend a Spark. */

import { capitalised, list } from "@/ui/words.ts";
import { Thumbnail } from "./card.tsx";
import { choiceProps, type PartProps } from "./parts.ts";
import { Piece } from "./piece.tsx";
import { handValues, lockOf, placeOf, sideOf, valueOf } from "./position.ts";
import { Glyph } from "./symbols.tsx";
import { describeCard, inHand, powerText, whyNoSpark } from "./words.ts";

export function Controls(part: PartProps) {
  const { scene, move: { builder } } = part;
  const { called } = scene.view;
  const lost = builder.picks.get("discard");
  return (
    <section class="dd-controls" aria-label={called ? "The call, and Sparks" : "Ratings"}>
      {(called ? [called] : scene.catalogue.ratings).map((rating) => (
        <Rating key={rating} {...part} rating={rating} />
      ))}
      {called && <Sparks {...part} />}
      {lost && <Lost {...part} card={lockOf(scene, lost).card} />}
    </section>
  );
}

function Rating({ rating, ...part }: PartProps & { rating: string }) {
  const { called, barred } = part.scene.view;
  const state = rating === called ? "called" : rating === barred ? "barred" : null;
  const values = handValues(part.scene, rating);
  const held = values.length ? `: ${list(values.map(String))} ${inHand(part.scene)}` : "";
  return (
    <Piece
      class="dd-control dd-rating"
      data-state={state}
      name={capitalised(rating) + (state ? ` is ${state}` : held)}
      {...choiceProps(part, `call ${rating}`, { rating })}
    >
      <Glyph name={rating} />
      <b>{capitalised(rating)}</b>
      <span>
        {state ? `is ${state}` : (
          <>
            <strong>{values[0]}</strong> {values.slice(1).join(" ")}
          </>
        )}
      </span>
    </Piece>
  );
}

function Sparks(part: PartProps) {
  const { scene, move: { builder } } = part;
  const { lock, sparks } = builder;
  if (!lock || !sparks.size) return <p class="dd-remark">{remark(part)}</p>;
  const { card } = lock;
  const power = capitalised(placeOf(scene, card).power ?? "");
  return (
    <>
      {[...sparks].map(([choice, action]) => {
        const { rating } = lockOf(scene, action);
        const use = rating && `${capitalised(rating)} ${valueOf(scene, card, rating)}`;
        return (
          <Piece
            key={choice}
            class="dd-control dd-spark"
            name={`Spend a Spark on ${power}: ${use ? `use ${use}` : powerText(scene, card)}`}
            {...choiceProps(part, choice, { card })}
          >
            {rating
              ? (
                <>
                  <span>
                    <Glyph name="spark" /> Spark:
                  </span>
                  <b>{capitalised(rating)}</b>
                  <b>{valueOf(scene, card, rating)}</b>
                </>
              )
              : (
                <>
                  <b>
                    <Glyph name="spark" /> {lock.spark ? "Spark on" : "Add a Spark"}: {power}
                  </b>
                  <span>{powerText(scene, card)}</span>
                </>
              )}
          </Piece>
        );
      })}
    </>
  );
}

function remark({ scene, move: { builder: { lock, picks } } }: PartProps): string {
  if (scene.outcome) return "The match ended before this clash was revealed.";
  if (lock && !lock.spark && scene.isReplay) return "It is locked with no Spark.";
  if (lock) return lock.spark ? "Playing it from your discard takes a Spark." : whyNoSpark(scene, lock.card);
  if (scene.view.lock && !scene.isReplay) return "Your opponent sees only that you have locked.";
  if (!scene.prompt) return "Both cards are revealed once both are locked.";
  if (picks.has("discard")) return "Choose a card in your hand, or bring a Lost one back from your discard.";
  return sideOf(scene, scene.near).sparks
    ? "Choose a card. Then you may add a Spark to use its power."
    : "Choose a card. You have no Sparks left.";
}

function Lost({ card, ...part }: PartProps & { card: string }) {
  return (
    <Piece
      class="dd-control dd-lost"
      name={`From your discard, for a Spark: ${describeCard(part.scene, card)}`}
      {...choiceProps(part, "discard", { card })}
    >
      <Thumbnail card={card} />
      <b>
        <Glyph name="spark" /> Lost
      </b>
    </Piece>
  );
}
