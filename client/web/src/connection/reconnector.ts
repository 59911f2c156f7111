/** Keeps a connection open: it retries without end, and at once when the page or the network comes back. */

import { Connection, type ConnectionListener } from "./connection.ts";
import type { Request } from "@/protocol/requests.ts";

const FIRST_RETRY_MS = 150;
const LONGEST_RETRY_MS = 3_000;
const MOST_PATIENCE = 16;

export class Reconnector {
  private connection: Connection | null = null;
  private readonly listening = new AbortController();
  private delay = FIRST_RETRY_MS;
  private patience = 1;
  private hasSucceeded = false;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(private readonly listener: ConnectionListener) {
    const options = { signal: this.listening.signal };
    addEventListener("online", () => this.wake(), options);
    addEventListener("offline", () => this.wake(), options);
    addEventListener("pageshow", () => this.wake(), options);
    addEventListener("pagehide", () => this.sleep(), options);
    document.addEventListener("visibilitychange", () => document.hidden || this.wake(), options);
    this.connect();
  }

  send(request: Request): void {
    this.connection?.send(request);
  }

  /** This connection has done its job, so the next retry need not wait. */
  succeeded(): void {
    this.delay = FIRST_RETRY_MS;
    this.patience = 1;
    this.hasSucceeded = true;
  }

  retry(): void {
    this.disconnect();
    // The delay is randomised, so that a restarted server's clients do not all connect at once.
    this.timer = setTimeout(() => this.connect(), this.delay * (0.5 + Math.random() / 2));
    this.delay = Math.min(2 * this.delay, LONGEST_RETRY_MS);
  }

  close(): void {
    this.listening.abort();
    this.disconnect();
  }

  /** A browser may keep the socket of a page that it caches, and the player would seem to be there. */
  private sleep(): void {
    this.disconnect();
    this.listener.onLost(null);
  }

  private wake(): void {
    if (this.connection) this.connection.probe();
    else this.connect();
  }

  private connect(): void {
    this.disconnect();
    let wasGreeted = false;
    this.hasSucceeded = false;
    this.connection = new Connection({
      onHello: (hello) => {
        wasGreeted = true;
        this.listener.onHello(hello);
      },
      onFrame: (frame) => this.listener.onFrame(frame),
      onLost: (code) => {
        // A browser shows nothing of a message until all of it has come, and a long history takes a while.
        const wasSlow = code === null && wasGreeted && !this.hasSucceeded;
        if (wasSlow) this.patience = Math.min(2 * this.patience, MOST_PATIENCE);
        this.retry();
        this.listener.onLost(code);
      },
    }, this.patience);
  }

  private disconnect(): void {
    clearTimeout(this.timer);
    this.connection?.close();
    this.connection = null;
  }
}
