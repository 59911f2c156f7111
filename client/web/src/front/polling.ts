/** Keeps a screen outside a match up to date. A page that is out of sight asks nothing. */

import { useEffect, useMemo, useState } from "preact/hooks";
import { Failure } from "@/connection/failure.ts";
import { Server } from "@/connection/server.ts";
import { type Probe, probe, type Trouble, troubleOf } from "./trouble.ts";

const FIRST_RETRY_MS = 400;
const LONGEST_RETRY_MS = 5_000;

/** Resolves to the milliseconds until it should run again, or to null if never. */
type Step = (signal: AbortSignal) => Promise<number | null>;

export function useServer(): Server {
  const server = useMemo(() => new Server(), []);
  useEffect(() => {
    // A phone may suspend the socket of a hidden page, and never report it closed.
    const closeIfHidden = () => document.hidden && server.close();
    document.addEventListener("visibilitychange", closeIfHidden);
    return () => {
      document.removeEventListener("visibilitychange", closeIfHidden);
      server.close();
    };
  }, []);
  return server;
}

/** Runs `step` at once, afresh whenever `inputs` change, and again after a `Failure`, which it explains. */
export function usePolling(step: Step, inputs: unknown[]): Trouble | null {
  const [trouble, setTrouble] = useState<Trouble | null>(null);
  useEffect(() => poll(step, setTrouble), inputs);
  return trouble;
}

function poll(step: Step, report: (trouble: Trouble | null) => void): () => void {
  const listening = new AbortController();
  let running = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;
  let hasAnswered = false;
  let failures = 0;
  let probes: (Probe | null)[] = [];

  function pause(): void {
    clearTimeout(timer);
    running.abort();
  }

  function stop(): void {
    pause();
    listening.abort();
  }

  async function run(): Promise<void> {
    pause();
    const { signal } = running = new AbortController();
    let wait: number | null;
    try {
      wait = await step(signal);
      if (signal.aborted) return;
      [hasAnswered, failures, probes] = [true, 0, []];
      report(null);
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      if (!signal.aborted) await explain(error, signal);
      if (signal.aborted) return;
      wait = Math.min(FIRST_RETRY_MS * 2 ** (failures - 1), LONGEST_RETRY_MS);
    }
    if (wait === null) stop();
    else if (!document.hidden) timer = setTimeout(run, wait);
  }

  async function explain(failure: Failure, signal: AbortSignal): Promise<void> {
    // One lost socket is no news, since the next try opens another.
    if (++failures === 1 && hasAnswered) return;
    report(troubleOf(failure, probes));
    if (failure.code !== "unreachable") return;
    probes = [await probe(), probes[0] ?? null];
    if (!signal.aborted) report(troubleOf(failure, probes));
  }

  const options = { signal: listening.signal };
  const followVisibility = () => document.hidden ? pause() : run();
  document.addEventListener("visibilitychange", followVisibility, options);
  addEventListener("online", followVisibility, options);
  run();
  return stop;
}
