/** A few values side by side, of which one is chosen. */

import { useId } from "preact/hooks";
import { readable } from "@/ui/terms.ts";

interface ChoiceProps<Value> {
  label: string;
  values: readonly Value[];
  chosen: Value | undefined;
  nameOf?(value: string): string;
  /** What the chosen value means. */
  meaning?: string;
  onChoose(value: NoInfer<Value>): void;
}

export function Choice<Value extends string>(
  { label, values, chosen, nameOf = readable, meaning, onChoose }: ChoiceProps<Value>,
) {
  const id = useId();
  return (
    <fieldset class="choice">
      <legend>{label}</legend>
      <div>
        {values.map((value) => (
          <label key={value}>
            <input
              type="radio"
              name={id}
              checked={value === chosen}
              aria-describedby={meaning && value === chosen ? id : undefined}
              onChange={() => onChoose(value)}
            />
            {nameOf(value)}
          </label>
        ))}
      </div>
      {meaning && <p id={id} class="aside">{meaning}</p>}
    </fieldset>
  );
}
