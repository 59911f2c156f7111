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
  const followEnd = () => void (isAtEnd.current && box.current?.scrollTo(0, box.current.scrollHeight));
  useLayoutEffect(followEnd, [length]);
  // It gets its size when its sheet opens, and loses half of it when a phone's keyboard does.
  useLayoutEffect(() => {
    const observer = new ResizeObserver(followEnd);
    if (box.current) observer.observe(box.current);
    return () => observer.disconnect();
  }, []);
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
