/** Stretches of time that are too long for a clock's face. */

import { count } from "./words.ts";

const UNITS = [["day", 86_400], ["hour", 3600], ["minute", 60], ["second", 1]] as const;

type Unit = typeof UNITS[number][0];

/** In its largest unit and the next, rounded up so that none is left only when the time is gone. */
function partsOf(seconds: number): [number, Unit][] {
  const step = seconds > 86_400 ? 3600 : seconds > 60 ? 60 : 1;
  let left = Math.max(Math.ceil(seconds / step), 1) * step;
  return UNITS.flatMap(([unit, size]): [number, Unit][] => {
    const number = Math.floor(left / size);
    left -= number * size;
    return number ? [[number, unit]] : [];
  });
}

/** `2 days 23 hours`. */
export function spellSpan(seconds: number): string {
  return partsOf(seconds).map(([number, unit]) => count(number, unit)).join(" ");
}

/** `2d 23h`, where a clock's face would stand. */
export function shortSpan(seconds: number): string {
  return partsOf(seconds).map(([number, unit]) => `${number}${unit[0]}`).join(" ");
}

/** `3 hours ago`, for a moment in milliseconds since 1970. */
export function ago(moment: number, now = Date.now()): string {
  const seconds = (now - moment) / 1000;
  const [unit, size] = UNITS.find(([, size]) => size >= 60 && seconds >= size) ?? [];
  return unit && size ? `${count(Math.floor(seconds / size), unit)} ago` : "a moment ago";
}

/** `3 Jan`, with the year unless it is this one. */
export function spellDay(moment: number): string {
  const day = new Date(moment);
  const year = day.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  return day.toLocaleDateString("en-GB", { day: "numeric", month: "short", year });
}
