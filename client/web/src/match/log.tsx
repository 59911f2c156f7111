import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

const NEAR_THE_END_PIXELS = 40;

interface LogProps {
  label: string;
  length: number;
  children: ComponentChildren;
}

/** Scrolls to its newest line, unless the reader has scrolled back. */
export function Log({ label, length, children }: LogProps) {
  const box = useRef<HTMLDivElement>(null);
  const isAtEnd = useRef(true);
  useLayoutEffect(() => {
    // A sheet has no size until it has been opened, which is after this.
    queueMicrotask(() => isAtEnd.current && box.current?.scrollTo(0, box.current.scrollHeight));
  }, [length]);
  return (
    <div
      class="log"
      ref={box}
      role="group"
      aria-label={label}
      tabIndex={0}
      onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) =>
        isAtEnd.current = scrollHeight - scrollTop - clientHeight < NEAR_THE_END_PIXELS}
    >
      {children}
    </div>
  );
}
