/** Asks the server about rooms from outside them. It connects when there is something to ask. */

import type { Frame, Hello } from "@/protocol/frames.ts";
import type { Request } from "@/protocol/requests.ts";
import { Connection } from "./connection.ts";
import { Failure, unreachable } from "./failure.ts";
import { PendingRequests } from "./pending.ts";

export class Server {
  private readonly pending = new PendingRequests();
  private connection: Connection | null = null;
  private greeting: Promise<Hello> | null = null;

  /** The server's greeting. Rejects with a `Failure`, as `ask` does. */
  hello(): Promise<Hello> {
    return this.greeting ??= new Promise((resolve, reject) => {
      this.connection = new Connection({
        onHello: resolve,
        onFrame: (frame) => {
          const answer = frame.type === "error" ? new Failure(frame.code, frame.message) : frame;
          if ("ref" in frame) this.pending.settle(frame.ref, answer);
        },
        onLost: () => {
          reject(unreachable());
          this.close();
        },
      });
    });
  }

  async ask<Answer extends Frame>(bare: Request): Promise<Answer> {
    await this.hello();
    if (!this.connection) throw unreachable();
    const [request, answer] = this.pending.add(bare);
    this.connection.send(request);
    return await answer as Answer;
  }

  close(): void {
    this.connection?.close();
    this.connection = this.greeting = null;
    this.pending.failAll(unreachable());
  }
}
