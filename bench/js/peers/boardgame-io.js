// Dream Duel on boardgame.io, with its in-memory store or with Redis. A turn is one clash.

import { createRequire } from "node:module";
import * as rules from "../rules/dream-duel.js";
import { PubSubAfterWrite, RedisStore } from "./boardgame-io-store.js";
import { collectGarbageOnSignal, HOST, PORT, redis } from "./hosting.js";

// Its entry points are folders, which only `require` resolves.
const require = createRequire(import.meta.url);
const { INVALID_MOVE } = require("boardgame.io/core");
const { Server, SocketIO } = require("boardgame.io/server");

function play({ G, playerID }, action) {
  const seat = Number(playerID);
  if (!rules.legalActions(G, seat).includes(action)) return INVALID_MOVE;
  rules.apply(G, seat, action);
}

function call(context, action) {
  if (play(context, action) === INVALID_MOVE) return INVALID_MOVE;
  context.events.setActivePlayers({ all: "locking", minMoves: 1, maxMoves: 1 });
}

function lock(context, action) {
  if (play(context, action) === INVALID_MOVE) return INVALID_MOVE;
  if (!context.G.called) context.events.endTurn();
}

const DreamDuel = {
  name: "dream-duel",
  minPlayers: 2,
  maxPlayers: 2,
  // A lock is final, and the undo stack would cost time and memory.
  disableUndo: true,
  deltaState: Boolean(process.env.DELTA_STATE),
  setup: ({ random }) => rules.setup((_, items) => random.Shuffle(items)),
  playerView: ({ G, playerID }) => rules.view(G, playerID == null ? null : Number(playerID)),
  moves: { call: { move: call, client: false } },
  turn: {
    order: { first: ({ G }) => G.caller, next: ({ G }) => G.caller },
    stages: {
      locking: { moves: { lock: { move: lock, client: false, redact: true, ignoreStaleStateID: true } } },
    },
  },
  endIf: ({ G }) => (rules.isOver(G) ? { winner: rules.winner(G) } : undefined),
};

const db = redis ? new RedisStore(redis) : undefined;
const transport = new SocketIO({
  socketOpts: { transports: ["websocket"], perMessageDeflate: false },
  pubSub: db && new PubSubAfterWrite(db),
});
collectGarbageOnSignal();
// The inner object goes to Node's `listen`, which is the only way to name a host.
await Server({ games: [DreamDuel], db, transport, origins: false }).run({ port: { port: PORT, host: HOST } });
