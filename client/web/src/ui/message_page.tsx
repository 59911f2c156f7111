/** A whole page that says one thing, such as why a match cannot be shown. */

import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Icon, type IconName } from "./icon.tsx";

interface MessagePageProps {
  icon: IconName;
  title: string;
  text: ComponentChildren;
  /** The buttons. */
  children?: ComponentChildren;
}

export function MessagePage({ icon, title, text, children }: MessagePageProps) {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    document.title = `${title} · Duelhall`;
    heading.current?.focus();
  }, [title]);
  return (
    <main class="message-page">
      <div class="panel">
        <span class="emblem">
          <Icon name={icon} />
        </span>
        <h1 ref={heading} tabIndex={-1}>{title}</h1>
        <p>{text}</p>
        <div class="buttons">{children}</div>
      </div>
    </main>
  );
}
