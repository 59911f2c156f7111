/** Says why the server does not answer. A browser tells a page nothing of why a socket failed. */

import { isLoopback } from "@/address.ts";
import type { Failure } from "@/connection/failure.ts";

const PROBE_MS = 5_000;

export interface Trouble {
  title: string;
  text: string;
  isUnreachable?: boolean;
}

export const SILENT: Trouble = {
  title: "The server does not answer",
  text: "It may be switched off, or the network may be slow.",
  isUnreachable: true,
};

/** What the server says to a plain request, which carries the same origin as a socket. */
export interface Probe {
  status: number;
  text: string;
}

export async function probe(): Promise<Probe | null> {
  try {
    // With no referrer, some browsers send no origin either.
    const request = { method: "OPTIONS", referrerPolicy: "origin" } as const;
    const answer = await fetch(location.pathname, { ...request, signal: AbortSignal.timeout(PROBE_MS) });
    const isPlain = answer.headers.get("Content-Type")?.startsWith("text/plain");
    return { status: answer.status, text: isPlain ? (await answer.text()).trim() : "" };
  } catch {
    return null;
  }
}

/** `probes` has one for each failure in a row, the latest first. */
export function troubleOf(failure: Failure, probes: (Probe | null)[]): Trouble {
  if (failure.code === "rate_limited") return { title: "The server asks you to wait", text: failure.message };
  if (failure.code !== "unreachable") return { title: "The server has a problem", text: failure.message };
  return { ...whyUnreachable(probes), isUnreachable: true };
}

function whyUnreachable([last, before]: (Probe | null)[]): Trouble {
  if (last?.status === 403) {
    return { title: "The server refuses this address", text: last.text || "Ask its host for another link." };
  }
  // After a single answer, the server may simply have come back since the socket failed.
  if (last?.status === 200 && before?.status === 200) {
    return {
      title: "The connection does not get through",
      // On this device's own address, the page probably comes from `--browser`, which relays the socket.
      text: isLoopback()
        ? "This address answers, but the server behind it is down, or a proxy does not pass WebSockets."
        : "This address answers, but a proxy on the way probably does not pass WebSockets. " +
          "Try another network, or tell whoever runs the server.",
    };
  }
  return navigator.onLine
    ? {
      title: "The server cannot be reached",
      text: "It may be switched off, or on another network than you.",
    }
    : { title: "You are offline", text: "Check your Wi-Fi or mobile data." };
}
