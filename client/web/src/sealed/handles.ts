/** A handle names one place in a pile of face-down cards, as in `deck-0#7`. */

const PILE = "[a-z0-9-]{1,40}";
const HANDLE = `${PILE}#(?:0|[1-9][0-9]{0,5})`;
const [WHOLE_PILE, WHOLE_HANDLE] = [new RegExp(`^${PILE}$`), new RegExp(`^${HANDLE}$`)];

export function isPile(name: string): boolean {
  return WHOLE_PILE.test(name);
}

export function isHandle(card: string): boolean {
  return WHOLE_HANDLE.test(card);
}

export function pileOf(handle: string): string {
  return handle.slice(0, handle.indexOf("#"));
}

/** A copy of a view or an event, with `change` applied to each string in it, keys included. */
export function withStrings<Value>(value: Value, change: (text: string) => string): Value {
  if (typeof value === "string") return change(value) as Value;
  if (Array.isArray(value)) return value.map((item) => withStrings(item, change)) as Value;
  if (value === null || typeof value !== "object") return value;
  const entries = Object.entries(value).map(([key, item]) => [change(key), withStrings(item, change)]);
  return Object.fromEntries(entries);
}

export function replaceHandles(text: string, replace: (handle: string) => string): string {
  return text.includes("#") ? text.replace(new RegExp(HANDLE, "g"), replace) : text;
}
