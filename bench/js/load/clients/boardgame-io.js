// What boardgame.io's client sends, without the Redux store that would slow the generator.

import { applyPatch } from "rfc6902";
import { actionsInView } from "../../rules/dream-duel.js";
import { post } from "./post.js";
import { Seat } from "./seat.js";

// Engine.IO's packet types, followed by Socket.IO's.
const OPEN = "0";
const PING = "2";
const PONG = "3";
const CONNECT = "40/dream-duel,";
const EVENT = "42/dream-duel,";

class BoardgameSeat extends Seat {
  constructor(matchID, { playerID, playerCredentials }) {
    super();
    Object.assign(this, { matchID, playerID, credentials: playerCredentials });
  }

  emit(...event) {
    this.socket.send(EVENT + JSON.stringify(event));
  }

  receive(frame) {
    const packet = frame.toString();
    if (packet.startsWith(EVENT)) {
      const [type, , payload, , patch] = JSON.parse(packet.slice(EVENT.length));
      if (type === "update") this.see(payload);
      else if (type === "patch") this.patch(patch);
      else if (type === "sync") this.see(payload.state);
    } else if (packet.startsWith(CONNECT)) this.emit("sync", this.matchID, this.playerID, this.credentials, 2);
    else if (packet.startsWith(OPEN)) this.socket.send(CONNECT);
    else if (packet === PING) this.socket.send(PONG);
  }

  patch(operations) {
    const error = applyPatch(this.state, operations).find(Boolean);
    if (error) throw error;
    this.see(this.state);
  }

  see(state) {
    this.state = state;
    this.update(state._stateID, state.ctx.gameover !== undefined);
  }

  actions() {
    return actionsInView(this.state.G, Number(this.playerID));
  }

  act(action) {
    const { matchID, playerID, credentials } = this;
    const payload = { type: this.state.G.phase, args: [action], playerID, credentials };
    this.emit("update", { type: "MAKE_MOVE", payload }, this.version, matchID, playerID);
  }
}

export async function seatPlayers({ ports: [port] }) {
  const { matchID } = await post(port, "/games/dream-duel/create", { numPlayers: 2 });
  const seats = [];
  for (const playerName of ["Ana", "Ben"]) {
    const seat = new BoardgameSeat(matchID, await post(port, `/games/dream-duel/${matchID}/join`, { playerName }));
    await seat.connect(port, "/socket.io/?EIO=4&transport=websocket");
    seats.push(seat);
  }
  return seats;
}
