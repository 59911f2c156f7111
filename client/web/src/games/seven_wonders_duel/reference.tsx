/** Every card, wonder, progress token and chain, with where each has been seen. */

import { whoseInSentence } from "@/board/scene.ts";
import type { Entry, Section } from "@/rules/reference.ts";
import { ReferenceList } from "@/rules/reference_list.tsx";
import { capitalised } from "@/ui/words.ts";
import { Face } from "./faces.tsx";
import { byColour, faceOf, nameOf, type WondersScene } from "./position.ts";
import { Glyph, Swatch } from "./symbols.tsx";
import { chainsInWords, kindOf, NUMERALS, printedCost, whereabouts } from "./words.ts";

/** Empty for an item that the viewer has not seen. */
function seenAt(scene: WondersScene, item: string): string {
  const { layout, progress_tokens, draft, decision, cities } = scene.view;
  const slot = layout.find((each) => each?.card === item);
  if (slot) return `On the table, ${slot.accessible ? "uncovered" : "covered"}.`;
  if (progress_tokens.includes(item)) return "On the board.";
  for (const [seat, { wonders }] of cities.entries()) {
    const wonder = wonders.find(({ card }) => card === item)?.wonder;
    const owner = whoseInSentence(scene, seat);
    if (wonder) return `Used for ${owner} wonder, ${nameOf(scene, wonder)}.`;
  }
  const place = whereabouts(scene, item);
  if (place) return place;
  if (draft?.offer.includes(item)) return "On offer in the draft.";
  if (decision?.options?.includes(item)) return "Drawn from the box, and on offer.";
  const wasOffered = scene.history.some(({ kind, wonders }) =>
    kind === "offer" && (wonders as string[]).includes(item)
  );
  return wasOffered ? "Seen in the draft." : "";
}

/** What follows from the table about an item that has not been seen. */
function whyUnseen(scene: WondersScene, item: string): string {
  const { view, catalogue } = scene;
  const card = catalogue.cards[item];
  if (item in catalogue.progress_tokens) return "In the box.";
  if (!card) return view.draft ? "Not seen yet." : "Not in this match.";
  if (card.age > view.age) return "Not dealt yet.";
  const back = card.colour === "purple" ? "guild" : "age";
  const mayBeFaceDown = card.age === view.age &&
    view.layout.some((slot) => slot && !slot.card && slot.back === back);
  return mayBeFaceDown ? "Face down, or not in this match." : "Not in this match.";
}

function entryOf(scene: WondersScene, item: string): Entry {
  const { name, text, colour, resource_cost } = faceOf(scene, item);
  const place = scene.view && seenAt(scene, item);
  return {
    name,
    family: colour,
    drawing: (
      <span class="sw-sized" data-kind={kindOf(scene, item)}>
        <Face scene={scene} item={item} isPrinted />
      </span>
    ),
    lines: [
      colour ? `${capitalised(colour)}. ${text}` : text,
      resource_cost ? `Cost: ${printedCost(scene, item)}.` : "",
      chainsInWords(scene, item),
    ].filter(Boolean),
    ...scene.view && { isSeen: Boolean(place), places: [place || whyUnseen(scene, item)] },
  };
}

function chainFrom(scene: WondersScene, card: string): string[] {
  const next = faceOf(scene, card).chain_to;
  return next ? [card, ...chainFrom(scene, next)] : [card];
}

function chainEntry(scene: WondersScene, first: string): Entry {
  const cards = chainFrom(scene, first);
  const { colour } = faceOf(scene, first);
  const ages = cards.map((card) => `Age ${NUMERALS[faceOf(scene, card).age ?? 0]}`);
  const placeOf = (card: string) =>
    `${nameOf(scene, card)}: ${seenAt(scene, card) || whyUnseen(scene, card)}`;
  return {
    name: cards.map((card) => nameOf(scene, card)).join(" → "),
    family: colour,
    drawing: [<Swatch key="colour" colour={colour} />, <Glyph key="chain" name="chain" />],
    lines: [`${ages.join(", then ")}. Each makes the next free.`],
    ...scene.view && { isSeen: cards.some((card) => seenAt(scene, card)), places: cards.map(placeOf) },
  };
}

function sectionsOf(scene: WondersScene): Section[] {
  const { cards, wonders, progress_tokens, layouts } = scene.catalogue;
  const all = byColour(scene, Object.keys(cards));
  const guilds = all.filter((card) => cards[card]?.colour === "purple");
  const section = (title: string, items: string[]) => ({
    title,
    entries: items.map((item) => entryOf(scene, item)),
  });
  const firsts = all.filter((card) => cards[card]?.chain_to && !cards[card].chain_from);
  return [
    ...layouts.map((_, index) =>
      section(
        `Age ${NUMERALS[index + 1]}`,
        all.filter((card) => cards[card]?.age === index + 1 && !guilds.includes(card)),
      )
    ),
    section("Guilds", guilds),
    section("Wonders", Object.keys(wonders)),
    section("Progress tokens", Object.keys(progress_tokens)),
    { title: "Chains", entries: firsts.map((card) => chainEntry(scene, card)) },
  ];
}

export function Reference({ scene }: { scene: WondersScene }) {
  return (
    <ReferenceList
      class="sw-reference"
      sections={sectionsOf(scene)}
      familyWord="colour"
      note="Each match leaves out three cards of each age, and has three of the guilds."
    />
  );
}
