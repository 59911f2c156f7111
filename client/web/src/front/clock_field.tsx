import type { VNode } from "preact";
import { useId, useState } from "preact/hooks";
import type { Terms } from "@/protocol/frames.ts";
import { DEADLINE_RULE, shortClock } from "@/ui/terms.ts";
import { Field } from "./field.tsx";

type Clock = NonNullable<Terms["clock"]>;
type Part = "minutes" | "increment" | "days";

const LIVE: Clock[] = [
  { seconds: 300, increment: 3 },
  { seconds: 600, increment: 5 },
  { seconds: 1200, increment: 10 },
  { seconds: 1800, increment: 20 },
];
const DAYS: Clock[] = [{ days: 1 }, { days: 3 }, { days: 7 }];
const FAULTS = {
  minutes: "Give the minutes as a number above 0, up to 1440.",
  increment: "Give the seconds as a number from 0 to 3600.",
  days: "Give the days as a number above 0, up to 30.",
};

/** NaN unless it is a plain number. Many phones' keypads have a decimal comma. */
function readNumber(typed: string): number {
  const text = typed.normalize("NFKC").trim().replace(/,(?=\d{1,2}$)/, ".");
  return /^(\d+\.?\d*|\.\d+)$/.test(text) ? Number(text) : NaN;
}

/** The clock, or the part that is wrong. The bounds are those of the protocol's `TimeControl`. */
export function readClock(typed: Record<"minutes" | "increment", string>): Clock | Part {
  const seconds = Math.round(60 * readNumber(typed.minutes));
  const increment = readNumber(typed.increment.trim() || "0");
  if (!(seconds >= 1 && seconds <= 86_400)) return "minutes";
  return increment <= 3600 ? { seconds, increment } : "increment";
}

function readDays(typed: string): Clock | Part {
  const days = readNumber(typed);
  return days >= 1 / 86_400 && days <= 30 ? { days } : "days";
}

interface ClockField {
  field: VNode;
  isDays: boolean;
  /** For the form's submission. It gives null for no clock, and undefined for one that is wrong. */
  take(form: HTMLFormElement): Clock | null | undefined;
}

/** `first` is chosen at first, and is listed even if it is no preset. */
export function useClockField({ first, hasDays }: { first: Clock | null; hasDays: boolean }): ClockField {
  const id = useId();
  const [chosen, setChosen] = useState(first ? shortClock(first) : "none");
  const [typed, setTyped] = useState({ minutes: "15", increment: "10", days: "14" });
  const [wrong, setWrong] = useState<Part | null>(null);
  const listed = new Map(
    [...LIVE, ...hasDays ? DAYS : [], ...first ? [first] : []].map((each) => [shortClock(each), each]),
  );
  const clock = readChosen();
  const isDays = chosen === "days" || listed.get(chosen)?.days !== undefined;

  function readChosen(): Clock | Part | null {
    if (chosen === "custom") return readClock(typed);
    return chosen === "days" ? readDays(typed.days) : listed.get(chosen) ?? null;
  }

  function take(form: HTMLFormElement): Clock | null | undefined {
    if (typeof clock !== "string") return clock;
    setWrong(clock);
    (form.elements.namedItem(clock) as HTMLInputElement).focus();
  }

  const part = (name: Part, label: string) => (
    <Field
      label={label}
      name={name}
      inputmode="decimal"
      autocomplete="off"
      value={typed[name]}
      fault={wrong === name && FAULTS[name]}
      onInput={(event) => {
        setTyped({ ...typed, [name]: event.currentTarget.value });
        setWrong(null);
      }}
    />
  );
  const options = (areDays: boolean) =>
    [...listed].flatMap(([words, { days }]) =>
      Boolean(days) === areDays ? <option key={words}>{words}</option> : []
    );
  const field = (
    <div class="field">
      <label for={id}>Clock</label>
      <select id={id} value={chosen} onChange={(event) => setChosen(event.currentTarget.value)}>
        <option value="none">No clock</option>
        <optgroup label="In one sitting">
          {options(false)}
          <option value="custom">Custom</option>
        </optgroup>
        {(hasDays || first?.days) && (
          <optgroup label="By correspondence">
            {options(true)}
            <option value="days">Another number of days</option>
          </optgroup>
        )}
      </select>
      {chosen === "custom" && (
        <div class="custom-clock">
          {part("minutes", "Minutes each")}
          {part("increment", "Plus seconds a turn")}
        </div>
      )}
      {chosen === "days" && part("days", "Days for each move")}
      {clock && <p class="aside">{isDays ? DEADLINE_RULE : "Whoever runs out of time loses."}</p>}
    </div>
  );
  return { field, isDays, take };
}
