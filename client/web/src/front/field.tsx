/** A text field with its label, and what is wrong with its value. */

import type { ComponentChildren, JSX } from "preact";
import { useId } from "preact/hooks";

type FieldProps = JSX.IntrinsicElements["input"] & {
  label: string;
  fault: ComponentChildren;
  /** A button to put beside it. */
  action?: ComponentChildren;
};

export function Field({ label, fault, action, ...input }: FieldProps) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <div class="field-line">
        <input
          id={id}
          aria-invalid={Boolean(fault)}
          aria-describedby={fault ? `${id}-fault` : undefined}
          spellcheck={false}
          enterkeyhint="go"
          {...input}
        />
        {action}
      </div>
      {fault && <p id={`${id}-fault`} class="error" role="alert">{fault}</p>}
    </div>
  );
}
