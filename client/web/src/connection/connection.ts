/** One WebSocket. It reports its own death, which a phone's browser may never do. */

import { socketUrl } from "@/address.ts";
import type { Frame, Hello } from "@/protocol/frames.ts";
import type { Request } from "@/protocol/requests.ts";

const QUIET_MS = 10_000;
const ANSWER_MS = 8_000;
const PROBE_MS = 2_500;
const HEARTBEAT = "heartbeat";

export interface ConnectionListener {
  onHello(hello: Hello): void;
  onFrame(frame: Frame): void;
  /** Called once, unless `close` was. `code` is the WebSocket's, or null if the server fell silent. */
  onLost(code: number | null): void;
}

export class Connection {
  private readonly socket = new WebSocket(socketUrl());
  private hello: Hello | null = null;
  private timer?: ReturnType<typeof setTimeout>;
  private deadline = Infinity;

  /** `patience` multiplies the time that an answer may take, for a network that has proved slow. */
  constructor(private readonly listener: ConnectionListener, private readonly patience = 1) {
    this.socket.onmessage = (message) => this.receive(message.data);
    this.socket.onclose = (event) => this.lose(event.code);
    this.expectFrameWithin(ANSWER_MS);
  }

  /** Call it only after `onHello`. */
  send(request: Request): void {
    if (this.socket.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(request));
    this.expectFrameWithin(ANSWER_MS);
  }

  /** Finds out quickly whether the socket has survived a sleep or a change of network. */
  probe(): void {
    if (this.hello) this.sendHeartbeat();
    this.expectFrameWithin(PROBE_MS);
  }

  close(): void {
    clearTimeout(this.timer);
    this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
  }

  private sendHeartbeat(): void {
    // Release 0.1 has no `ping`, but any answer shows that the socket is alive.
    this.send({ type: this.hello?.features?.includes("ping") ? "ping" : "list", ref: HEARTBEAT });
  }

  private expectFrameWithin(milliseconds: number): void {
    const wait = milliseconds * this.patience;
    if (performance.now() + wait >= this.deadline) return;
    this.deadline = performance.now() + wait;
    this.after(wait, () => this.lose(null));
  }

  private after(milliseconds: number, act: () => void): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(act, milliseconds);
  }

  private receive(data: string): void {
    this.deadline = Infinity;
    this.after(QUIET_MS, () => this.sendHeartbeat());
    const frame: Frame = JSON.parse(data);
    if (frame.type === "hello") this.listener.onHello(this.hello = frame);
    else if (!("ref" in frame && frame.ref === HEARTBEAT)) this.listener.onFrame(frame);
  }

  private lose(code: number | null): void {
    this.close();
    this.listener.onLost(code);
  }
}
