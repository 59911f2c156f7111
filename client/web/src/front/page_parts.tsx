/** What the screens outside a match have in common. */

import type { ComponentChildren } from "preact";
import { useEffect, useId, useRef } from "preact/hooks";
import { goHome } from "@/navigation.ts";
import { Icon, type IconName } from "@/ui/icon.tsx";
import type { Trouble } from "./trouble.ts";

interface HeadingProps {
  /** For the tab. */
  title: string;
  /** The heading takes the focus whenever this changes, so that a screen reader says what is new. */
  subject?: string;
  children: ComponentChildren;
}

export function Heading({ title, subject = title, children }: HeadingProps) {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => void (document.title = title ? `${title} · Duelhall` : "Duelhall"), [title]);
  useEffect(() => heading.current?.focus(), [subject]);
  return <h1 ref={heading} tabIndex={-1}>{children}</h1>;
}

export function Section(props: { title: string; class?: string; children: ComponentChildren }) {
  const id = useId();
  return (
    <section class={props.class} aria-labelledby={id}>
      <h2 id={id}>{props.title}</h2>
      {props.children}
    </section>
  );
}

export function Logo() {
  return <img class="logo" alt="" src={document.querySelector<HTMLLinkElement>("link[rel=icon]")?.href} />;
}

/** One card in the middle of the table, with the way to the front page above it. */
export function CardPage({ room, children }: { room?: string; children: ComponentChildren }) {
  return (
    <div class="card-page">
      <header>
        <button type="button" class="brand" aria-label="Duelhall's front page" onClick={goHome}>
          <Logo />
          Duelhall
        </button>
        {room && <p>Room {room}</p>}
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
    <p class="front-note" role="alert">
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
