/** Every place, power and terrain, with where each player's copies are. */

import { label } from "@/board/scene.ts";
import type { Entry, Section } from "@/rules/reference.ts";
import { ReferenceList } from "@/rules/reference_list.tsx";
import { capitalised, list } from "@/ui/words.ts";
import { Face } from "./card.tsx";
import { copiesIn, copiesLeft, type DreamScene, placeOf } from "./position.ts";
import { Glyph, TerrainBadge } from "./symbols.tsx";
import { describeRatings, describeTerrain, editionOf, FICTION, powerText, whereabouts } from "./words.ts";

function marksOf(scene: DreamScene, card: string): Pick<Entry, "isSeen" | "places"> {
  if (!scene.view) return {};
  const seats = [scene.near, scene.far];
  const places = seats.map((seat) => {
    const hand = seat === scene.viewer ? scene.view.hand : null;
    const unseen = copiesLeft(scene, seat, card) - copiesIn(hand ?? [], card);
    const rest = unseen ? [`${unseen} in the ${hand ? "deck" : "hand or deck"}`] : [];
    return `${label(scene, seat)}: ${[...whereabouts(scene, seat, card), ...rest].join(", ")}.`;
  });
  return { places, isSeen: seats.some((seat) => whereabouts(scene, seat, card).length > 0) };
}

function sectionsOf(scene: DreamScene): Section[] {
  const { places, powers, terrains } = scene.catalogue;
  const namesWith = (field: "power" | "terrain", value: string) =>
    list(Object.values(places).filter((place) => place[field] === value).map(({ name }) => name)) ||
    "no card";
  const placeEntry = (card: string): Entry => {
    const { name, terrain, power, copies } = placeOf(scene, card);
    return {
      name,
      family: terrain,
      drawing: (
        <span class="dd-card">
          <Face scene={scene} card={card} />
        </span>
      ),
      lines: [
        `${capitalised(terrain)}. ${copies} in each deck.`,
        `${describeRatings(scene, card).replace(/ (?=\d)/g, "\xa0")}.`,
        power ? `${capitalised(power)}: ${powerText(scene, card)}` : "No power.",
      ],
      ...marksOf(scene, card),
    };
  };
  return [
    { title: "Places", entries: Object.keys(places).map(placeEntry) },
    {
      title: "Powers",
      entries: Object.entries(powers).map(([power, { text }]) => ({
        name: capitalised(power),
        drawing: (
          <span class="dd-sparks">
            <Glyph name="spark" />
          </span>
        ),
        lines: [text, `It takes a Spark, and is on ${namesWith("power", power)}.`],
      })),
    },
    {
      title: "Terrains",
      entries: Object.keys(terrains).map((terrain) => ({
        name: capitalised(terrain),
        family: terrain,
        drawing: <TerrainBadge terrain={terrain} />,
        lines: [describeTerrain(scene, terrain), `It is on ${namesWith("terrain", terrain)}.`],
      })),
    },
  ];
}

export function Reference({ scene }: { scene: DreamScene }) {
  return (
    <ReferenceList
      class="dd-reference"
      sections={sectionsOf(scene)}
      familyWord="terrain"
      note={`${editionOf(scene)}. ${FICTION}`}
    />
  );
}
