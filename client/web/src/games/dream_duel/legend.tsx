import { capitalised } from "@/ui/words.ts";
import { Terrains } from "./sheets.tsx";
import { Glyph } from "./symbols.tsx";
import type { DreamScene } from "./table.ts";

/** It reads only the catalogue, because there is no view before the deal. */
export function Legend({ scene }: { scene: DreamScene }) {
  const symbols = [
    ...scene.catalogue.ratings.map((rating) => [rating, capitalised(rating)]),
    ["spark", "A Spark"],
    ["lock", "Has locked"],
    ["pile", "The discard"],
  ];
  return (
    <>
      <ul class="chips">
        {symbols.map(([glyph = "", meaning]) => (
          <li key={glyph}>
            <Glyph name={glyph} /> {meaning}
          </li>
        ))}
      </ul>
      <Terrains scene={scene} />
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
