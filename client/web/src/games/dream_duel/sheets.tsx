/** What one tap explains: a card, a rating, a player's cards, the terrains, or the clashes so far. */

import type { ComponentChildren } from "preact";
import { label, type Seat, whose, whoseInSentence } from "@/board/scene.ts";
import { Sheet } from "@/ui/sheet.tsx";
import { capitalised, count } from "@/ui/words.ts";
import { Totals } from "./arena.tsx";
import { Face, Thumbnail } from "./card.tsx";
import type { Topic } from "./parts.ts";
import {
  clashesOf,
  copiesIn,
  copiesLeft,
  type DreamScene,
  placeOf,
  showingOf,
  sideOf,
  valueOf,
} from "./position.ts";
import { Cycle } from "./status.tsx";
import { Glyph, TerrainBadge } from "./symbols.tsx";
import {
  describeCard,
  describeCycle,
  describeSide,
  describeTerrain,
  FICTION,
  inHand,
  powerText,
  whereabouts,
} from "./words.ts";

interface Page {
  title: string;
  content: ComponentChildren;
}

export function TopicSheet({ scene, topic, onClose }: { scene: DreamScene; topic: Topic; onClose(): void }) {
  const { title, content } = pageOf(scene, topic);
  return <Sheet title={title} onClose={onClose}>{content}</Sheet>;
}

function pageOf(scene: DreamScene, topic: Topic): Page {
  if (topic === "terrain") return { title: "Terrain", content: <Terrains scene={scene} /> };
  if (topic === "clashes") return clashesPage(scene);
  if ("card" in topic) return cardPage(scene, topic.card);
  return "rating" in topic ? ratingPage(scene, topic.rating) : sidePage(scene, topic.seat);
}

function Terrains({ scene }: { scene: DreamScene }) {
  return (
    <>
      <Cycle scene={scene} />
      <p>{describeCycle(scene)}. The card that beats the other's terrain gets +1.</p>
    </>
  );
}

function cardPage(scene: DreamScene, card: string): Page {
  const { name, terrain, power, copies } = placeOf(scene, card);
  const { hand } = scene.view;
  const isHeld = hand?.includes(card) && !scene.outcome && !scene.isReplay;
  return {
    title: name,
    content: (
      <div class="dd-details">
        <span class="dd-card" role="img" aria-label={describeCard(scene, card)}>
          <Face scene={scene} card={card} rating={scene.view.called} />
        </span>
        <div>
          <p>
            <b>{power ? `${capitalised(power)}, for a Spark.` : "No power."}</b> {powerText(scene, card)}
          </p>
          <p>
            <b>{capitalised(terrain)}.</b> {describeTerrain(scene, terrain)}
          </p>
          {[scene.near, scene.far].map((seat) => (
            <p key={seat} class="aside">
              <bdi>{label(scene, seat)}</bdi>: {copiesLeft(scene, seat, card)} of {copies} in hand or deck.
            </p>
          ))}
          {isHeld && !scene.view.called && (
            <p class="aside">Cards are locked once a rating has been called.</p>
          )}
          {isHeld && scene.view.lock && <p class="aside">You have locked a card, and a lock is final.</p>}
          <p class="aside">{FICTION}</p>
        </div>
      </div>
    ),
  };
}

interface PlacesProps {
  scene: DreamScene;
  cards: string[];
  /** The large number at the end of a row. */
  figure(card: string): ComponentChildren;
  remark(card: string): string;
}

function Places({ scene, cards, figure, remark }: PlacesProps) {
  return (
    <ul class="dd-places">
      {cards.map((card) => {
        const { name, terrain, power, ratings } = placeOf(scene, card);
        return (
          <li key={card}>
            <Thumbnail card={card} />
            <div>
              <span class="visually-hidden">{describeCard(scene, card)}</span>
              <div aria-hidden="true">
                <TerrainBadge terrain={terrain} /> <b>{name}</b>
                <p>
                  {Object.entries(ratings).map(([rating, value]) => (
                    <span key={rating}>
                      <Glyph name={rating} /> {value}
                    </span>
                  ))}
                </p>
                {power && <p>{capitalised(power)}: {scene.catalogue.powers[power]?.brief}</p>}
              </div>
              <b>{remark(card)}</b>
            </div>
            <strong>{figure(card)}</strong>
          </li>
        );
      })}
    </ul>
  );
}

function ratingPage(scene: DreamScene, rating: string): Page {
  const { called, barred, caller, hand } = scene.view;
  const name = capitalised(rating);
  const value = (card: string) => valueOf(scene, card, rating);
  const held = (card: string) => copiesIn(hand ?? [], card);
  let state = scene.outcome ? "" : `It is ${whoseInSentence(scene, caller)} turn to call.`;
  if (rating === barred) state = `${name} was called in the last clash, so it cannot be called in this one.`;
  if (rating === called) {
    state = `${label(scene, caller)} called ${name}, so it is each card's base in this clash.`;
  }
  return {
    title: name,
    content: (
      <>
        {state && <p>{state}</p>}
        <p class="aside">{FICTION}</p>
        <Places
          scene={scene}
          cards={Object.keys(scene.catalogue.places).sort((a, b) => value(b) - value(a))}
          figure={(card) => (
            <>
              {value(card)} <small>{name}</small>
            </>
          )}
          remark={(card) => held(card) ? `${held(card)} ${inHand(scene)}` : ""}
        />
      </>
    ),
  };
}

function sidePage(scene: DreamScene, seat: Seat): Page {
  const side = sideOf(scene, seat);
  return {
    title: `${whose(scene, seat)} cards`,
    content: (
      <>
        <p>
          {describeSide(scene, seat)}. That leaves {count(side.hand_size, "card")} in the hand and{" "}
          {side.deck_size} in the deck.
        </p>
        {side.claims.length > 0 && (
          <>
            <h3>Claimed</h3>
            <ul class="dd-claimed">
              {side.claims.map((card, index) => (
                <li key={index}>
                  <Thumbnail card={card} />
                  {placeOf(scene, card).name}
                </li>
              ))}
            </ul>
            <h3>All the cards</h3>
          </>
        )}
        <Places
          scene={scene}
          cards={Object.keys(scene.catalogue.places)}
          figure={(card) => (
            <>
              {copiesLeft(scene, seat, card)} <small>left</small>
            </>
          )}
          remark={(card) => whereabouts(scene, seat, card).join(", ")}
        />
      </>
    ),
  };
}

function clashesPage(scene: DreamScene): Page {
  const { claims_to_win: claims, max_clashes: most } = scene.catalogue;
  return {
    title: `Clash ${scene.view.clash} of ${most}`,
    content: (
      <>
        <p>{claims} claims win at once. After {most} clashes, whoever has more claims wins.</p>
        {clashesOf(scene).reverse().map((clash) => (
          <div key={clash.number} class="dd-past">
            {[scene.near, scene.far].map((seat) => {
              const { card, power_note: note } = showingOf(clash, seat);
              return (
                <p key={seat}>
                  <bdi>{label(scene, seat)}</bdi> <Thumbnail card={card} /> <b>{placeOf(scene, card).name}</b>
                  {" "}
                  {note}
                </p>
              );
            })}
            <div class="dd-middle">
              <Totals scene={scene} clash={clash} />
            </div>
          </div>
        ))}
      </>
    ),
  };
}
