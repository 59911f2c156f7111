/** The sheet that a tap opens on a piece, a city, the discard pile or the military track. */

import type { ComponentChildren } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { type Seat, whose } from "@/board/scene.ts";
import type { City } from "@/protocol/seven_wonders_duel_view.ts";
import { Sheet } from "@/ui/sheet.tsx";
import { capitalised, count, list, sentences } from "@/ui/words.ts";
import { Face } from "./faces.tsx";
import type { Subject } from "./piece.tsx";
import {
  byColour,
  cityOf,
  faceOf,
  nameOf,
  openChains,
  ownerOf,
  priceOf,
  type WondersScene,
} from "./position.ts";
import { TASKS } from "./previews.ts";
import { scoreRows } from "./scores.ts";
import { Coin, Glyph } from "./symbols.tsx";
import * as words from "./words.ts";

function paragraphs(...texts: unknown[]) {
  return texts.filter(Boolean).map((text, index) => <p key={index}>{text as string}</p>);
}

function SizedFace({ scene, item }: { scene: WondersScene; item: string }) {
  return (
    <span class="sw-sized" aria-hidden="true" data-kind={words.kindOf(scene, item)}>
      <Face scene={scene} item={item} />
    </span>
  );
}

/** Why a tap did not choose something that a turn could use. Its place and its price tell the other reasons. */
function whyNotNow(scene: WondersScene, item: string): string {
  const { decision, draft } = scene.view;
  if (scene.viewer === null || scene.outcome || scene.isReplay || !priceOf(scene, scene.near, item)) {
    return "";
  }
  if (!scene.prompt) return "It is not your move.";
  return decision ? `First ${TASKS[decision.kind]}.` : draft ? "Wonders are built after the draft." : "";
}

function ItemDetails({ scene, item }: { scene: WondersScene; item: string }) {
  const { text, resource_cost } = faceOf(scene, item);
  // Where a drafted wonder is already says what it is.
  const kind = !ownerOf(scene, item) && `${capitalised(words.kindOf(scene, item))}.`;
  return (
    <>
      <div class="sw-item">
        <SizedFace scene={scene} item={item} />
        <div>
          <p class="aside">{sentences(kind, words.whereabouts(scene, item))}</p>
          <b>{text}</b>
          {paragraphs(
            resource_cost && `Cost: ${words.printedCost(scene, item)}.`,
            words.chainsInWords(scene, item),
          )}
        </div>
      </div>
      {paragraphs(
        words.priceToSeatInWords(scene, scene.near, item),
        words.priceToSeatInWords(scene, scene.far, item),
        whyNotNow(scene, item),
      )}
    </>
  );
}

function Items({ scene, items }: { scene: WondersScene; items: string[] }) {
  return (
    <ul class="sw-items">
      {items.map((item) => {
        const { name, text, colour } = faceOf(scene, item);
        return (
          <li key={item}>
            <SizedFace scene={scene} item={item} />
            <span>
              <b>{name}</b>
              {colour && `, ${colour}`}. {text}
            </span>
          </li>
        );
      })}
    </ul>
  );
}

function ResourceTable({ city }: { city: City }) {
  const names = Object.keys(city.production);
  return (
    <table class="sw-resource-table">
      <tbody>
        <tr>
          <td />
          {names.map((name) => (
            <th key={name} scope="col">
              <Glyph name={name} />
              {name}
            </th>
          ))}
        </tr>
        <tr>
          <th scope="row">Makes</th>
          {names.map((name) => <td key={name}>{city.production[name]}</td>)}
        </tr>
        <tr>
          <th scope="row">Buys at</th>
          {names.map((name) => (
            <td key={name}>
              <Coin amount={city.unit_prices[name]} />
            </td>
          ))}
        </tr>
      </tbody>
    </table>
  );
}

function CityDetails({ scene, seat }: { scene: WondersScene; seat: Seat }) {
  const city = cityOf(scene, seat);
  const chains = openChains(scene, seat).map((card) => nameOf(scene, card));
  const parts = scoreRows(scene).slice(0, -1).filter((row) => row.values[seat])
    .map((row) => `${row.label.toLowerCase()} ${row.values[seat]}`).join(", ");
  const facts = [
    ...city.production_choices.map((choice) => `Also makes 1 ${list(choice, "or")}.`),
    `Has ${count(city.coins, "coin")} and ${count(city.score.total, "point")}${parts && ` (${parts})`}.`,
    ...words.discardAndScienceInWords(scene, seat),
    ...(chains.length ? [`Its chains make ${list(chains)} free.`] : []),
  ];
  return (
    <>
      <ResourceTable city={city} />
      <ul class="sw-facts">{facts.map((fact, index) => <li key={index}>{fact}</li>)}</ul>
      <Items scene={scene} items={[...city.progress_tokens, ...byColour(scene, city.cards)]} />
    </>
  );
}

function contentOf(scene: WondersScene, subject: Subject): [title: string, ComponentChildren] {
  const { view, catalogue } = scene;
  if ("item" in subject) return [nameOf(scene, subject.item), ItemDetails({ scene, item: subject.item })];
  if ("city" in subject) {
    return [`${whose(scene, subject.city)} city`, CityDetails({ scene, seat: subject.city })];
  }
  if ("faceDown" in subject) {
    // It may have been turned up while the sheet was open.
    const item = view.layout[subject.faceDown]?.card;
    if (item) return contentOf(scene, { item });
    return [
      `A face-down ${view.layout[subject.faceDown]?.back === "guild" ? "guild" : "card"}`,
      paragraphs(
        words.placeInWords(scene, subject.faceDown),
        "It turns face up at the end of the turn that uncovers it.",
      ),
    ];
  }
  if (subject.area === "pile") {
    const items = byColour(scene, view.discard);
    return [
      "Discard pile",
      items.length ? Items({ scene, items }) : paragraphs("No card has been discarded."),
    ];
  }
  const zones = catalogue.military_zones.filter((zone) => zone.points)
    .map((zone) => `${zone.points} points from ${zone.min_lead}`);
  return ["Military track", paragraphs(...words.militaryInWords(scene), `A lead scores ${list(zones)}.`)];
}

export function Details(
  { scene, subject, onClose }: { scene: WondersScene; subject: Subject; onClose(): void },
) {
  const isTaken = "faceDown" in subject && !scene.view.layout[subject.faceDown];
  useLayoutEffect(() => {
    if (isTaken) onClose();
  }, [isTaken]);
  const [title, content] = contentOf(scene, subject);
  return <Sheet title={title} onClose={onClose}>{content}</Sheet>;
}
