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

/** It shows nothing unless the wait is long. */
export function LoadingPage({ text }: { text: string }) {
  return (
    <main class="message-page" aria-busy="true">
      <h1 class="loading">{text}</h1>
    </main>
  );
}

/** For a part of the page that could not be fetched. A browser tries a failed module again only on a reload. */
export function NotLoadedPage({ part }: { part: string }) {
  return (
    <MessagePage icon="warning" title={`${part} could not be loaded`} text="Your match is saved.">
      <button type="button" class="button primary" onClick={() => location.reload()}>Reload</button>
    </MessagePage>
  );
}
