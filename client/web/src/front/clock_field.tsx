import type { VNode } from "preact";
import { useId, useState } from "preact/hooks";
import type { TimeControl } from "@/protocol/requests.ts";
import { shortClock } from "@/ui/terms.ts";
import { Field } from "./field.tsx";

type Clock = Required<Omit<TimeControl, "days">>;
type Part = "minutes" | "increment";

const PRESETS: Clock[] = [
  { seconds: 300, increment: 3 },
  { seconds: 600, increment: 5 },
  { seconds: 1200, increment: 10 },
  { seconds: 1800, increment: 20 },
];
const FAULTS = {
  minutes: "Give the minutes as a number above 0, up to 1440.",
  increment: "Give the seconds as a number from 0 to 3600.",
};

/** NaN unless it is a plain number. Many phones' keypads have a decimal comma. */
function readNumber(typed: string): number {
  const text = typed.normalize("NFKC").trim().replace(/,(?=\d{1,2}$)/, ".");
  return /^(\d+\.?\d*|\.\d+)$/.test(text) ? Number(text) : NaN;
}

/** The clock, or the part that is wrong. The bounds are those of the protocol's `TimeControl`. */
export function readClock(typed: Record<Part, string>): Clock | Part {
  const seconds = Math.round(60 * readNumber(typed.minutes));
  const increment = readNumber(typed.increment.trim() || "0");
  if (!(seconds >= 1 && seconds <= 86_400)) return "minutes";
  return increment <= 3600 ? { seconds, increment } : "increment";
}

/** Like `useNameField`. Its function gives null for no clock, and undefined for one that is wrong. */
export function useClockField(): [field: VNode, take: (form: HTMLFormElement) => Clock | null | undefined] {
  const id = useId();
  const [chosen, setChosen] = useState("none");
  const [typed, setTyped] = useState({ minutes: "15", increment: "10" });
  const [wrong, setWrong] = useState<Part | null>(null);
  const clock = chosen === "custom" ? readClock(typed) : PRESETS[Number(chosen)] ?? null;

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
  const field = (
    <div class="field">
      <label for={id}>Clock</label>
      <select id={id} value={chosen} onChange={(event) => setChosen(event.currentTarget.value)}>
        <option value="none">No clock</option>
        {PRESETS.map((preset, index) => <option key={index} value={index}>{shortClock(preset)}</option>)}
        <option value="custom">Custom</option>
      </select>
      {chosen === "custom" && (
        <div class="custom-clock">
          {part("minutes", "Minutes each")}
          {part("increment", "Plus seconds a turn")}
        </div>
      )}
      {clock && <p class="aside">Whoever runs out of time loses.</p>}
    </div>
  );
  return [field, take];
}
