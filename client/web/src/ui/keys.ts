/** Keys that work wherever the focus is, except in a field. */

import { useLayoutEffect } from "preact/hooks";

/** By a key's name, such as `r`, `Home` or `Shift+ArrowLeft`. A letter is in lower case, and takes no Shift. */
export type Keys = Record<string, (() => void) | false | null | undefined>;

const FIELDS = "select, textarea, input:not([type=range])";

function nameOf({ key, code, shiftKey }: KeyboardEvent): string {
  if (/^[a-z]$/i.test(key)) return key.toLowerCase();
  // A keyboard with another alphabet has the letter where an English one does.
  if (/^\p{L}$/u.test(key)) return code.replace("Key", "").toLowerCase();
  return shiftKey ? `Shift+${key}` : key;
}

export function pressKey(keys: Keys, event: KeyboardEvent): void {
  const act = keys[nameOf(event)];
  if (!act || event.altKey || event.ctrlKey || event.metaKey || event.defaultPrevented) return;
  // A slider would take a step of its own, and Escape would close a sheet that it has just opened.
  event.preventDefault();
  act();
}

/** The keys work while no sheet is open. With `sheetClass`, they work only while that sheet is on top. */
export function useKeys(keys: Keys, sheetClass?: string): void {
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      const sheet = [...document.querySelectorAll("dialog[open]")].at(-1);
      const isInPlace = sheetClass ? sheet?.classList.contains(sheetClass) : !sheet;
      if (isInPlace && !(event.target as Element).closest(FIELDS)) pressKey(keys, event);
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });
}

/** The keys that step through a match. */
export function steppingKeys(jump: (steps: number) => void): Keys {
  return {
    ArrowLeft: () => jump(-1),
    ArrowRight: () => jump(1),
    PageUp: () => jump(-10),
    PageDown: () => jump(10),
    Home: () => jump(-Infinity),
    End: () => jump(Infinity),
  };
}
