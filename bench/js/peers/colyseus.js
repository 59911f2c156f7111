// Dream Duel on Colyseus, in memory or with Redis, and with a patch sent after each move.

import { Room, Server } from "@colyseus/core";
import { Encoder, StateView } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import * as rules from "../rules/dream-duel.js";
import { seededShuffle } from "../rules/shuffle.js";
import { SCHEMAS } from "./colyseus-state.js";
import { collectGarbageOnSignal, HOST, PORT, redis } from "./hosting.js";

// Each room has two such buffers, of 16 KiB by default. This state needs far less.
Encoder.BUFFER_SIZE = 2 * 1024;

class DreamDuelRoom extends Room {
  maxClients = 2;
  // Patches go by hand. Not null or 0: either one starts a 60 Hz timer in every room.
  patchRate = 60 * 60 * 1000;

  onCreate({ seed }) {
    this.state = rules.setup(seededShuffle(seed), SCHEMAS);
    this.publishCounts();
    this.onMessage("act", (client, action) => this.act(client, action));
  }

  onJoin(client) {
    client.userData = { seat: this.clients.indexOf(client) };
    client.view = new StateView();
    client.view.add(this.state.players[client.userData.seat]);
  }

  act(client, action) {
    if (this.isLegal(client, action)) this.play(client.userData.seat, action);
  }

  isLegal(client, action) {
    if (rules.legalActions(this.state, client.userData.seat).includes(action)) return true;
    client.send("refused", action);
    return false;
  }

  play(seat, action) {
    rules.apply(this.state, seat, action, SCHEMAS);
    this.state.moves += 1;
    this.publishCounts();
    this.broadcastPatch();
  }

  publishCounts() {
    for (const player of this.state.players) {
      player.handSize = player.hand.length;
      player.deckSize = player.deck.length;
      player.locked = Boolean(player.lock);
    }
  }
}

/**
 * Appends each move to a list, from which the match could be replayed: the least that a durable room can write.
 * The state changes only after the write, so no patch, and no full state for a newcomer, can show a move early.
 */
class DurableRoom extends DreamDuelRoom {
  #lastMove = Promise.resolve();

  async onCreate(options) {
    await redis.rPush(this.roomId, `seed ${options.seed}`);
    super.onCreate(options);
  }

  async onJoin(client) {
    super.onJoin(client);
    await redis.rPush(this.roomId, `seat ${client.userData.seat} ${client.sessionId}`);
  }

  act(client, action) {
    // Both seats may lock at once, and each move must be judged after the one before it.
    this.#lastMove = this.#lastMove.then(async () => {
      if (!this.isLegal(client, action)) return;
      await redis.rPush(this.roomId, `${client.userData.seat} ${action}`);
      this.play(client.userData.seat, action);
    });
  }
}

// The default is a ping every three seconds. The other servers ping every ten.
const transport = new WebSocketTransport({ pingInterval: 10_000 });
// A graceful shutdown would claim the signal that asks for a collection.
const server = new Server({ transport, greet: false, gracefullyShutdown: false });
server.define("dream-duel", redis ? DurableRoom : DreamDuelRoom);
collectGarbageOnSignal();
await server.listen(PORT, HOST);
