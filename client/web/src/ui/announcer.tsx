/** Tells a screen reader what has happened. */

const KEPT_MS = 15_000;

/** The page has one, and so has each sheet, because a modal dialog silences all that is outside it. */
export function Announcer() {
  return <div class="visually-hidden" aria-live="polite" data-announcer />;
}

/** Each message is a new element, because a live region does not repeat a text that it already holds. */
export function announce(text: string): void {
  const region = [...document.querySelectorAll("dialog[open] [data-announcer]")].at(-1) ??
    document.querySelector("#app > [data-announcer]");
  if (!text || !region) return;
  const message = region.appendChild(document.createElement("p"));
  message.textContent = text;
  setTimeout(() => message.remove(), KEPT_MS);
}
