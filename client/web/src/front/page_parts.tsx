/** What the screens outside a match have in common. */

import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { goHome } from "@/navigation.ts";
import { Icon, type IconName } from "@/ui/icon.tsx";
import type { Trouble } from "./trouble.ts";

/** Names the tab. A new title also takes the focus, so that a screen reader says what has changed. */
export function Heading({ title, children }: { title: string; children: ComponentChildren }) {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    document.title = title ? `${title} · Duelhall` : "Duelhall";
    heading.current?.focus();
  }, [title]);
  return <h1 ref={heading} tabIndex={-1}>{children}</h1>;
}

export function Logo() {
  return <img class="logo" alt="" src={document.querySelector<HTMLLinkElement>("link[rel=icon]")?.href} />;
}

/** One card in the middle of the table, with the way to the front page above it. */
export function CardPage({ children }: { children: ComponentChildren }) {
  return (
    <div class="card-page">
      <header>
        <button type="button" class="brand" aria-label="Duelhall's front page" onClick={goHome}>
          <Logo />
          Duelhall
        </button>
      </header>
      <main>{children}</main>
    </div>
  );
}

interface ProblemPageProps {
  icon: IconName;
  title: string;
  children: ComponentChildren;
}

export function ProblemPage({ icon, title, children }: ProblemPageProps) {
  return (
    <CardPage>
      <div class="panel problem">
        <span class="emblem">
          <Icon name={icon} />
        </span>
        <Heading title={title}>{title}</Heading>
        {children}
      </div>
    </CardPage>
  );
}

export function Note({ icon = "warning", children }: { icon?: IconName; children: ComponentChildren }) {
  return (
    <p class="front-note" role="status">
      <Icon name={icon} />
      <span>{children}</span>
    </p>
  );
}

export function TroubleNote({ trouble }: { trouble: Trouble | null }) {
  return trouble && (
    <Note icon="away">
      <strong>{trouble.title}.</strong> {trouble.text} This page keeps trying.
    </Note>
  );
}
