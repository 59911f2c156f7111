/** A sheet that holds a form, with the button that submits it and the reason for any refusal. */

import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import { Sheet } from "@/ui/sheet.tsx";
import { Note } from "./page_parts.tsx";

interface FormSheetProps {
  title: string;
  /** The words on the button. */
  submit: string;
  /** The form has been submitted, and waits for the server's answer. */
  isBusy: boolean;
  problem: ComponentChildren;
  onSubmit(form: HTMLFormElement): void;
  onClose(): void;
  children: ComponentChildren;
}

export function FormSheet({ title, submit, isBusy, problem, onSubmit, onClose, children }: FormSheetProps) {
  const formId = useId();
  const actions = (
    <div class="form-actions">
      {problem && <Note>{problem}</Note>}
      <button type="submit" form={formId} class="button primary" aria-disabled={isBusy}>{submit}</button>
    </div>
  );
  return (
    <Sheet title={title} onClose={onClose} actions={actions}>
      <form
        id={formId}
        onSubmit={(event) => {
          event.preventDefault();
          onSubmit(event.currentTarget);
        }}
      >
        <div class="form-fields" inert={isBusy}>{children}</div>
      </form>
    </Sheet>
  );
}
