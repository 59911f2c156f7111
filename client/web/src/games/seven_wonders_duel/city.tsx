/** A player's city: their coins and points, what they produce and know, their cards and their wonders. */

import { PlayerTag } from "@/board/player_tag.tsx";
import { type Seat, whose } from "@/board/scene.ts";
import type { City as CityView } from "@/protocol/seven_wonders_duel_view.ts";
import { count, list } from "@/ui/words.ts";
import { byColour, cityOf, ofColour } from "./facts.ts";
import { type Controls, Drawn, Piece } from "./piece.tsx";
import { Coin, Glyph, OneOf, Points, Science, Swatch } from "./symbols.tsx";
import { meansInWords } from "./words.ts";

export function Resource({ name, units, price }: { name: string; units?: number; price?: number }) {
  return (
    <span class="sw-resource" data-units={units}>
      <Glyph name={name} />
      <b>{units}</b>
      <small>{price}</small>
    </span>
  );
}

function Means({ city, symbolsToWin }: { city: CityView; symbolsToWin: number }) {
  const choices = city.production_choices.map((choice) => choice.join(" "));
  const symbols = [...new Set(city.science_symbols)];
  return (
    <>
      <span class="sw-resources">
        {Object.entries(city.production).map(([name, units]) => (
          <Resource key={name} name={name} units={units} price={city.unit_prices[name]} />
        ))}
      </span>
      <span>
        {[...new Set(choices)].map((choice) => {
          const held = choices.filter((each) => each === choice).length;
          return [<OneOf key={choice} resources={choice.split(" ")} />, held > 1 && <b key={held}>{held}</b>];
        })}
      </span>
      <span class="sw-symbols" data-is-close={symbols.length >= symbolsToWin - 1}>
        {symbols.map((symbol) => <Science key={symbol} symbol={symbol} />)}
        <small>{symbols.length}/{symbolsToWin}</small>
      </span>
    </>
  );
}

export function City({ controls, seat }: { controls: Controls; seat: Seat }) {
  const { scene, inspect } = controls;
  const city = cityOf(scene, seat);
  const isNear = seat === scene.near;
  const wonders = [...city.wonders.map((each) => each.wonder), ...(isNear && scene.view.draft?.kept || [])];
  const colours = scene.catalogue.colours.map((colour) =>
    [colour, ofColour(scene, city.cards, colour).length] as const
  )
    .filter(([, held]) => held);
  const tally = list(colours.map(([colour, held]) => `${held} ${colour}`)) || "none";
  const wealth = `${count(city.coins, "coin")} and ${count(city.score.total, "point")}.`;
  const open = () => inspect({ city: seat });
  return (
    <section class={`sw-city ${isNear ? "sw-near" : "sw-far"}`} aria-label={`${whose(scene, seat)} city`}>
      <div data-is-to-move={scene.waitingFor.includes(seat)}>
        <header>
          <h2>
            <PlayerTag scene={scene} seat={seat} />
          </h2>
          {city.progress_tokens.map((item) => <Piece key={item} controls={controls} item={item} />)}
          <button
            type="button"
            class="sw-wealth"
            data-holds={city.cards.join(" ")}
            onClick={open}
          >
            <Drawn words={`${wealth} Cards: ${tally}.`}>
              <span class="sw-tally" data-is-crowded={city.progress_tokens.length > 2}>
                {colours.map(([colour, held]) => <Swatch key={colour} colour={colour}>{held}</Swatch>)}
              </span>
              <Coin amount={city.coins} />
              <Points amount={city.score.total} />
            </Drawn>
          </button>
        </header>
        {!scene.view.draft && (
          <button
            type="button"
            class="sw-means"
            onClick={open}
          >
            <Drawn words={meansInWords(scene, seat).join(" ")}>
              <Means city={city} symbolsToWin={scene.catalogue.symbols_to_win} />
            </Drawn>
          </button>
        )}
        {!scene.view.draft && (
          <div class="sw-built" data-may-scroll>
            {byColour(scene, city.cards).map((item) => (
              <Piece
                key={item}
                controls={controls}
                item={item}
                class="sw-sized"
                isCopy={controls.move.builder.choices.includes(item)}
              />
            ))}
          </div>
        )}
        <div
          class="sw-wonders"
          data-holds={city.wonders.map((each) =>
            each.card
          ).join(" ")}
        >
          {wonders.map((item) => <Piece key={item} controls={controls} item={item} class="sw-sized" />)}
        </div>
      </div>
    </section>
  );
}
