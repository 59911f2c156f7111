/** A sheet that asks before something that cannot be undone. */

import type { ComponentChildren } from "preact";
import { Sheet } from "./sheet.tsx";

interface QuestionProps {
  title: string;
  /** The words on the two buttons. */
  yes: string;
  no: string;
  onYes(): void;
  onNo(): void;
  children: ComponentChildren;
}

export function Question({ title, yes, no, onYes, onNo, children }: QuestionProps) {
  const actions = (
    <>
      <button type="button" class="button" onClick={onNo}>{no}</button>
      <button type="button" class="button primary" onClick={onYes}>{yes}</button>
    </>
  );
  return <Sheet title={title} onClose={onNo} actions={actions}>{children}</Sheet>;
}
