/** What a city makes, what it pays for the rest, and its science symbols. A small city leaves out some words. */

import { times } from "@/board/shapes.ts";
import type { City } from "@/protocol/seven_wonders_duel_view.ts";
import { Coin, Glyph, OneOf, Science } from "./symbols.tsx";

export function Resources({ city }: { city: City }) {
  const made = Object.entries(city.production);
  return (
    <span class="sw-resources">
      <small>Makes</small>
      <small class="sw-trade">Buys at</small>
      {made.map(([name, units]) => [
        <span key={name} class="sw-made" data-units={units}>
          <Glyph name={name} />
          <b>{units}</b>
          <small>{name}</small>
        </span>,
        <span key={`${name} price`} class="sw-trade">
          <Coin amount={city.unit_prices[name]} />
        </span>,
      ])}
    </span>
  );
}

export function Choices({ city }: { city: City }) {
  const choices = city.production_choices.map((choice) => choice.join(" "));
  return (
    <span class="sw-choices">
      {choices.length > 0 && <small>Makes one of</small>}
      {[...new Set(choices)].map((choice) => {
        const held = choices.filter((each) => each === choice).length;
        return [<OneOf key={choice} resources={choice.split(" ")} />, held > 1 && <b key={held}>×{held}</b>];
      })}
    </span>
  );
}

export function Sciences({ city, toWin }: { city: City; toWin: number }) {
  const symbols = [...new Set(city.science_symbols)];
  return (
    <span class="sw-sciences" data-is-few={symbols.length < 2} data-is-close={symbols.length >= toWin - 1}>
      <small>Science</small>
      {times(toWin, (index) =>
        symbols[index] ? <Science key={index} symbol={symbols[index]} /> : <i key={index} />)}
      <b class="sw-science-count">{symbols.length}/{toWin}</b>
    </span>
  );
}
