/** How to make a move, and what each symbol means. There is no view before the deal, so neither reads it. */

import { type KeyRow, SymbolKey } from "@/rules/symbol_key.tsx";
import { capitalised } from "@/ui/words.ts";
import { Thumbnail } from "./card.tsx";
import type { DreamScene } from "./position.ts";
import { Glyph, TerrainBadge } from "./symbols.tsx";
import { describeTerrain, FICTION } from "./words.ts";

export function Legend() {
  return (
    <>
      <p>
        <b>To call,</b> choose a rating, then Call. The numbers under a rating are what your cards have in it.
      </p>
      <p>
        <b>To lock,</b>{" "}
        choose a card, add a Spark if you like, then Lock. A Lost card that can come back from your discard
        appears under your hand, with a dashed edge.
      </p>
      <p>
        <b>To count cards,</b>{" "}
        choose the Sparks and claims beside a player's name. The clash's number opens every clash so far.
      </p>
    </>
  );
}

const glyph = (name: string) => <Glyph key={name} name={name} />;

function spark(isSpent: boolean) {
  return (
    <span class="dd-sparks">
      <span data-is-spent={isSpent}>{glyph("spark")}</span>
    </span>
  );
}

function claim(card?: string) {
  return (
    <span class="dd-claims">
      <span>{card && <Thumbnail card={card} />}</span>
    </span>
  );
}

export function Symbols({ scene }: { scene: DreamScene }) {
  const { ratings, terrains, powers, places, claims_to_win, max_clashes, hand_size = 5 } = scene.catalogue;
  const onACard: KeyRow[] = [
    ...ratings.map((rating): KeyRow => [glyph(rating), `The card's ${capitalised(rating)} rating.`]),
    [<b key="value" class="dd-value">4</b>, `The rating that counts in this clash. ${FICTION}`],
  ];
  const terrainRows: KeyRow[] = [
    ...Object.keys(terrains).map((terrain): KeyRow => [
      <TerrainBadge key={terrain} terrain={terrain} />,
      `${capitalised(terrain)}. ${describeTerrain(scene, terrain)}`,
    ]),
    [glyph("arrow"), "Each terrain points at the one that it beats. A ring marks your chosen card's."],
  ];
  const besideAName: KeyRow[] = [
    [spark(false), "A Spark. Spend it with a card to use that card's power."],
    [spark(true), "A spent Spark. It never comes back."],
    [claim(Object.keys(places)[0]), "A claimed card, which won its clash. Tap it for the names."],
    [
      claim(),
      `A claim still to win. ${claims_to_win} win the match, or the most after ${max_clashes} clashes.`,
    ],
    [glyph("pile"), "How many cards are in that player's discard."],
    [<b key="copies">×2</b>, "Two copies of that card."],
    [glyph("lock"), "That player has locked a card, which stays secret until both have."],
  ];
  const powerRows = Object.entries(powers).map(([power, { text }]): KeyRow => [
    <small key={power}>{capitalised(power)}</small>,
    `${capitalised(power)}: ${text}`,
  ]);
  const underTheHand: KeyRow[] = [
    [
      <small key="values">
        <b>5</b> {[4, 3, 3, 1].slice(0, hand_size - 1).join(" ")}
      </small>,
      "Under a rating: what each card in the hand has in it.",
    ],
    [
      <small key="barred">
        <s>Age</s>
      </small>,
      "Barred: it was called last time, so it cannot be now.",
    ],
  ];
  return (
    <SymbolKey
      class="dd-key"
      groups={[
        ["On a card", onACard],
        ["Terrains", terrainRows],
        ["Beside a name", besideAName],
        ["Under the hand", underTheHand],
        ["Powers, each for a Spark", powerRows],
      ]}
    />
  );
}
