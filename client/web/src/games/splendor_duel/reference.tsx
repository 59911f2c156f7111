/** Every card, royal, ability and token, with where each has been seen. */

import { label, whoseInSentence } from "@/board/scene.ts";
import type { Entry, Section } from "@/rules/reference.ts";
import { ReferenceList } from "@/rules/reference_list.tsx";
import { capitalised, list } from "@/ui/words.ts";
import { CardFace, RoyalFace } from "./faces.tsx";
import { tokenUse } from "./notes.ts";
import { jewelOf, reservationOf, royalOf, sideOf, type SplendorScene, tally } from "./position.ts";
import { Gem, Sign } from "./symbols.tsx";
import { cardName, gains, spelled } from "./words.ts";

/** Empty for a card that the viewer has not seen. */
function seenAt(scene: SplendorScene, card: string): string {
  if (scene.view.pyramid.some(({ cards }) => cards.includes(card))) return "For sale now.";
  for (const seat of [scene.near, scene.far]) {
    const colour = sideOf(scene, seat).joker_colours[card];
    if (sideOf(scene, seat).cards.includes(card)) {
      return `${label(scene, seat)} bought it${colour ? `, and made it ${colour}` : ""}.`;
    }
    const reserved = reservationOf(scene, seat, card);
    const owner = whoseInSentence(scene, seat);
    if (reserved) return `In ${owner} reserve${reserved.blind ? ", in secret" : ""}.`;
  }
  return "";
}

function whyUnseen({ view }: SplendorScene, level: number): string {
  const mayBeHeld = view.sides.some(({ reserve }) =>
    reserve.some((each) => !each.card && each.level === level)
  );
  return mayBeHeld ? "In the deck, or reserved in secret." : "Still in the deck.";
}

function cardEntry(scene: SplendorScene, card: string): Entry {
  const jewel = jewelOf(scene, card);
  const place = scene.view && seenAt(scene, card);
  return {
    name: capitalised(cardName(jewel)),
    family: jewel.bonus ?? "plain",
    drawing: (
      <span class="sd-card">
        <CardFace jewel={jewel} />
      </span>
    ),
    lines: [`Gives ${gains(scene, jewel)}`, `Cost: ${spelled(jewel.cost)}.`],
    ...scene.view && { isSeen: Boolean(place), places: [place || whyUnseen(scene, jewel.level)] },
  };
}

function royalEntry(scene: SplendorScene, id: string): Entry {
  const { abilities, royal_at_crowns } = scene.catalogue;
  const royal = royalOf(scene, id);
  const owner = scene.view?.sides.findIndex(({ royals }) => royals.includes(id));
  return {
    name: royal.ability ? `Royal: ${abilities[royal.ability]?.brief}` : "Royal",
    drawing: (
      <span class="sd-card">
        <RoyalFace royal={royal} />
      </span>
    ),
    lines: [`Gives ${gains(scene, royal)}`, `Chosen at ${list(royal_at_crowns.map(String), "or")} crowns.`],
    ...scene.view &&
      { isSeen: true, places: [owner < 0 ? "Still to be won." : `${label(scene, owner)} won it.`] },
  };
}

function tokenEntry(scene: SplendorScene, kind: string): Entry {
  const { view, catalogue, near, far } = scene;
  const held = (seat: number) => `${label(scene, seat)}: ${sideOf(scene, seat).tokens[kind] ?? 0}.`;
  return {
    name: capitalised(kind),
    family: catalogue.colours.includes(kind) ? kind : undefined,
    drawing: <Gem kind={kind} />,
    lines: [`${tokenUse(kind)} There are ${catalogue.tokens[kind]}.`],
    ...view && {
      places: [
        `Board: ${tally(view.board)[kind] ?? 0}. Bag: ${view.bag[kind] ?? 0}. ${held(near)} ${held(far)}`,
      ],
    },
  };
}

function sectionsOf(scene: SplendorScene): Section[] {
  const { jewels, royals, abilities, tokens } = scene.catalogue;
  const levels = [...new Set(Object.values(jewels).map(({ level }) => level))].sort();
  return [
    ...levels.map((level) => ({
      title: `Level ${level}`,
      entries: Object.keys(jewels).filter((card) => jewels[card]?.level === level)
        .map((card) => cardEntry(scene, card)),
    })),
    { title: "Royals", entries: Object.keys(royals).map((royal) => royalEntry(scene, royal)) },
    {
      title: "Abilities",
      entries: Object.entries(abilities).map(([ability, { brief, text }]) => ({
        name: capitalised(brief),
        drawing: <Sign name={ability} />,
        lines: [`${text} It works once, on getting the card.`],
      })),
    },
    { title: "Tokens", entries: Object.keys(tokens).map((kind) => tokenEntry(scene, kind)) },
  ];
}

export function Reference({ scene }: { scene: SplendorScene }) {
  return <ReferenceList class="sd-reference" sections={sectionsOf(scene)} familyWord="colour" />;
}
