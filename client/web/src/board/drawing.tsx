import type { ComponentChildren } from "preact";

interface DrawingProps {
  /** All that the drawing shows, for a screen reader. */
  words: string;
  /** The words are a tooltip too. */
  hasTooltip?: boolean;
  children: ComponentChildren;
}

/** The content of a piece's button. The drawing's parts are laid out as the button's own children. */
export function Drawing({ words, hasTooltip, children }: DrawingProps) {
  return (
    <>
      <span class="visually-hidden">{words}</span>
      <span class="drawing" aria-hidden="true" title={hasTooltip ? words : undefined}>{children}</span>
    </>
  );
}
