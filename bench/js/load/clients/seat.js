// One player's connection. Each server's client adds `receive(frame)`, `actions()` and `act(action)`.

import WebSocket from "ws";

export const HOST = "127.0.0.1";

export class Seat {
  /** Null until the first state, and higher after each move. */
  version = null;
  isOver = false;
  onUpdate = () => {};
  #tcp;
  #waiting = null;
  #mayClose = false;

  /** Connects, and resolves at the first state. */
  connect(port, path, subprotocol, perMessageDeflate = false) {
    this.version = null;
    this.socket = new WebSocket(`ws://${HOST}:${port}${path}`, subprotocol, {
      perMessageDeflate,
      skipUTF8Validation: true,
    });
    this.socket.on("upgrade", (response) => (this.#tcp = response.socket));
    this.socket.on("open", () => {
      if (perMessageDeflate && !this.socket.extensions) throw new Error("The server did not accept compression.");
    });
    this.socket.on("message", (frame) => this.receive(frame));
    // A close follows every error.
    this.socket.on("error", () => {});
    this.socket.on("close", (code) => {
      const error = new Error(`The connection closed with code ${code}.`);
      if (this.#waiting) this.#stopWaiting().reject(error);
      else if (!this.#mayClose) throw error;
    });
    return this.until(() => this.version !== null);
  }

  until(isMet) {
    if (isMet()) return Promise.resolve();
    return new Promise((resolve, reject) => (this.#waiting = { isMet, resolve, reject }));
  }

  update(version, isOver) {
    this.version = version;
    this.isOver = isOver;
    if (this.#waiting?.isMet()) this.#stopWaiting().resolve();
    this.onUpdate();
  }

  #stopWaiting() {
    const waiting = this.#waiting;
    this.#waiting = null;
    return waiting;
  }

  /** In both directions, with WebSocket framing and without TCP's. */
  get bytes() {
    return this.#tcp.bytesRead + this.#tcp.bytesWritten;
  }

  closed() {
    this.#mayClose = true;
    return new Promise((resolve) => this.socket.once("close", resolve));
  }

  leave() {
    this.socket.close(1000);
    return this.closed();
  }
}
