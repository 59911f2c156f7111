import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { preference, setPreference } from "@/preferences.ts";
import { Field } from "./field.tsx";
import { cleanName, nameFault } from "./names.ts";

/** The field, and a function for its form's submission, which gives the name or else shows what is wrong. */
export function useNameField(known?: string): [field: VNode, take: (form: HTMLFormElement) => string | null] {
  const [typed, setTyped] = useState(() => known ?? preference("name"));
  const [fault, setFault] = useState<string | null>(null);
  function take(form: HTMLFormElement): string | null {
    const input = form.elements.namedItem("nickname") as HTMLInputElement;
    const name = cleanName(input.value);
    const found = nameFault(name);
    setFault(found);
    if (found) input.focus();
    else setPreference("name", name);
    return found ? null : name;
  }
  const field = (
    <Field
      label="Your name"
      name="nickname"
      autocomplete="nickname"
      autocapitalize="words"
      dir="auto"
      value={typed}
      fault={fault}
      onInput={(event) => {
        setTyped(event.currentTarget.value);
        setFault(null);
      }}
    />
  );
  return [field, take];
}
