/** Keeps a copy of the page, so that it opens while its server is down. Over plain http a browser allows none. */

import { basePath } from "@/address.ts";
import { loadGame } from "@/board/game.ts";
import { loadSealing } from "@/connection/sealing.ts";
import { savedSeats } from "@/seats/saved_seats.ts";
import { maySeal } from "@/seats/ticket.ts";

/** Rejects if the copy cannot be made, and then any earlier one stays. */
export async function keepCopyOfPage(): Promise<void> {
  const base = location.origin + basePath();
  // What is copied is what has been fetched, so the parts that the unfinished matches need are fetched first.
  for (const { progress, ticket } of savedSeats()) {
    if (!progress || progress.status === "over") continue;
    await Promise.all([loadGame(progress.game), maySeal(ticket) && loadSealing()]);
  }
  const entry = document.querySelector("script[type=module]")?.getAttribute("src") ?? "";
  const index = await fetch(base);
  // The server may have been upgraded since this page was loaded.
  if (!index.ok || !(await index.clone().text()).includes(entry)) return;
  const linked = [...document.querySelectorAll<HTMLLinkElement>("link[href]")].map(({ href }) => href);
  const fetched = performance.getEntriesByType("resource").map(({ name }) => name);
  const assets = new Set([...linked, ...fetched].filter((url) => url.startsWith(`${base}assets/`)));

  const prefix = `duelhall ${basePath()} `;
  const cache = await caches.open(prefix + entry);
  await cache.addAll([...assets]);
  // It comes last, so that a copy with a page has all that the page needs.
  await cache.put(base, index);
  for (const name of await caches.keys()) {
    if (name.startsWith(prefix) && name !== prefix + entry) await caches.delete(name);
  }
  await navigator.serviceWorker.register(`${base}worker.js`);
}
