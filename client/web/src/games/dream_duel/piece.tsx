import type { ComponentProps } from "preact";
import { Drawing } from "@/board/drawing.tsx";

/** A button whose drawing is for the eye, and whose `name` says the same in full for a screen reader. */
export function Piece({ name, children, ...rest }: ComponentProps<"button"> & { name: string }) {
  return (
    <button type="button" {...rest}>
      <Drawing words={name}>{children}</Drawing>
    </button>
  );
}
