import type { ComponentProps } from "preact";

/** A button whose drawing is for the eye, and whose `name` says the same in full for a screen reader. */
export function Piece({ name, children, ...rest }: ComponentProps<"button"> & { name: string }) {
  return (
    <button type="button" {...rest}>
      <span class="visually-hidden">{name}</span>
      <span class="dd-drawn" aria-hidden="true">{children}</span>
    </button>
  );
}
