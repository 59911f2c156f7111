// Duelhall's protocol, as in docs/protocol.md.

import { createHash, randomBytes, randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { Packr } from "msgpackr";
import { DEFLATE_OFFER } from "./deflate.js";
import { Seat } from "./seat.js";

const codec = new Packr({ useRecords: false });
// The delays of Duelhall's own client.
const FIRST_RETRY_MS = 100;
const LONGEST_RETRY_MS = 2000;

/** A sealed seat counts posts in place of versions, because each post must say how many come before it. */
const postsIn = ({ seal }) => (seal ? seal.after + seal.posts.length : 0);

class DuelhallSeat extends Seat {
  constructor(port, name, { is_compressed, has_pledges, transcripts }) {
    super();
    this.port = port;
    this.identity = { name, token: randomUUID(), client: randomUUID() };
    this.deflate = is_compressed && DEFLATE_OFFER;
    if (transcripts) this.identity.sealed = "require";
    if (has_pledges) {
      this.entropy = randomBytes(32);
      this.identity.pledge = createHash("sha256").update(this.entropy).digest("hex");
    }
  }

  enter(request) {
    const seated = this.connect(this.port, "/", "duelhall.v1.msgpack", this.deflate);
    this.socket.once("open", () => this.send({ ...request, ...this.identity }));
    return seated;
  }

  send(request) {
    this.socket.send(codec.pack(request));
  }

  receive(frame) {
    const message = codec.unpack(frame);
    if (message.type === "state") {
      this.prompt = message.prompt;
      this.status = message.status;
      if (this.entropy && message.unrevealed.length) this.reveal();
      this.update(this.identity.sealed ? postsIn(message) : message.version, message.status === "over");
    } else if (message.type === "seated") {
      this.room = message.room;
    } else if (message.type === "error") {
      // Only a seat that is still entering can try again.
      if (message.code === "unavailable" && this.version === null) this.socket.terminate();
      else throw new Error(`${message.code}: ${message.message}`);
    }
  }

  actions() {
    return this.prompt?.actions ?? [];
  }

  act(action) {
    this.send({ type: "act", prompt: this.prompt.id, action });
  }

  post(text, signature) {
    this.send({ type: "post", after: this.version, text, signature });
  }

  reveal() {
    this.send({ type: "reveal", entropy: this.entropy.toString("hex") });
    this.entropy = null;
  }

  resign() {
    this.send({ type: "resign" });
  }

  /** Waits for the link to drop, and then retries until the seat is back. */
  async outliveServer() {
    const seen = this.version;
    await this.closed();
    for (let delay = FIRST_RETRY_MS; this.socket.readyState !== this.socket.OPEN; ) {
      await sleep(delay * (0.5 + Math.random() / 2));
      delay = Math.min(2 * delay, LONGEST_RETRY_MS);
      await this.enter({ type: "join", room: this.room, reconnect: true }).catch(() => {});
    }
    if (this.version !== seen) throw new Error(`Version ${seen} came back as ${this.version}.`);
  }
}

export async function seatPlayers(target) {
  const { ports, game, clock, transcripts } = target;
  const seats = [new DuelhallSeat(ports[0], "Ana", target), new DuelhallSeat(ports.at(-1), "Ben", target)];
  await seats[0].enter({ type: "create", game, ...(clock && { clock }) });
  await seats[1].enter({ type: "join", room: seats[0].room });
  // A sealed match is dealt by its first posts.
  if (!transcripts) await Promise.all(seats.map((seat) => seat.until(() => seat.status === "playing")));
  return seats;
}
