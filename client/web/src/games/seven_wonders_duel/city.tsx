/** A player's city: their coins and points, what they produce and know, their cards and their wonders. */

import { Drawing } from "@/board/drawing.tsx";
import { PlayerTag } from "@/board/player_tag.tsx";
import { type Seat, whose } from "@/board/scene.ts";
import { times } from "@/board/shapes.ts";
import { count, list } from "@/ui/words.ts";
import { BuiltCards } from "./built_cards.tsx";
import { Choices, Resources, Sciences } from "./means.tsx";
import { type Controls, Piece } from "./piece.tsx";
import { cityOf, ofColour } from "./position.ts";
import { Coin, Glyph, Points, Swatch } from "./symbols.tsx";
import { discardAndScienceInWords, resourcesInWords } from "./words.ts";

const WONDERS_EACH = 4;

interface CityProps {
  controls: Controls;
  seat: Seat;
}

function Wealth({ controls: { scene, inspect }, seat }: CityProps) {
  const { cards, coins, score, progress_tokens } = cityOf(scene, seat);
  const tally = scene.catalogue.colours.map((colour) => ({
    colour,
    held: ofColour(scene, cards, colour).length,
  }))
    .filter(({ held }) => held);
  const words = `${count(coins, "coin")} and ${count(score.total, "point")}. ` +
    `Cards: ${list(tally.map(({ colour, held }) => `${held} ${colour}`)) || "none"}.`;
  return (
    <button
      type="button"
      class="sw-wealth"
      data-holds={cards.join(" ")}
      onClick={() => inspect({ city: seat })}
    >
      <Drawing hasTooltip words={words}>
        <span class="sw-tally" data-is-crowded={progress_tokens.length > 2}>
          {tally.map(({ colour, held }) => <Swatch key={colour} colour={colour}>{held}</Swatch>)}
        </span>
        <Coin amount={coins} />
        <small>{coins === 1 ? "coin" : "coins"}</small>
        <Points amount={score.total} />
        <small>{score.total === 1 ? "point" : "points"}</small>
      </Drawing>
    </button>
  );
}

function Wonders({ controls, seat }: CityProps) {
  const { scene } = controls;
  const { wonders } = cityOf(scene, seat);
  const kept = seat === scene.near && scene.view.draft?.kept || [];
  const items = [...wonders.map((each) => each.wonder), ...kept];
  return (
    <div class="sw-wonders" data-holds={wonders.map((each) => each.card).join(" ")}>
      {items.map((item) => <Piece key={item} controls={controls} item={item} class="sw-sized" />)}
      {times(WONDERS_EACH - items.length, (index) => (
        <span key={index} class="sw-place">
          <Glyph name="wonder" />
        </span>
      ))}
    </div>
  );
}

export function City({ controls, seat }: CityProps) {
  const { scene, inspect } = controls;
  const city = cityOf(scene, seat);
  const means = [...resourcesInWords(scene, seat), ...discardAndScienceInWords(scene, seat)];
  return (
    <section
      class={`sw-city ${seat === scene.near ? "sw-near" : "sw-far"}`}
      aria-label={`${whose(scene, seat)} city`}
    >
      <div data-is-to-move={scene.waitingFor.includes(seat)}>
        <header>
          <h2>
            <PlayerTag scene={scene} seat={seat} />
          </h2>
          {city.progress_tokens.map((item) => <Piece key={item} controls={controls} item={item} />)}
          <Wealth controls={controls} seat={seat} />
        </header>
        {!scene.view.draft && (
          <>
            <button type="button" class="sw-means" onClick={() => inspect({ city: seat })}>
              <Drawing hasTooltip words={means.join(" ")}>
                <Resources city={city} />
                <Choices city={city} />
                <Sciences city={city} toWin={scene.catalogue.symbols_to_win} />
              </Drawing>
            </button>
            <BuiltCards controls={controls} cards={city.cards} />
          </>
        )}
        <Wonders controls={controls} seat={seat} />
      </div>
    </section>
  );
}
