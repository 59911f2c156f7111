// Makes boardgame.io durable: a store that writes through to Redis, and a channel that waits for the write.

import { createRequire } from "node:module";

const { Async } = createRequire(import.meta.url)("boardgame.io/internal");
const CHANNEL_PREFIX = "MATCH-";

/** Each match is one hash. Reads come from memory, as Duelhall's do, so a move takes one round trip. */
export class RedisStore extends Async {
  #redis;
  #matches = new Map();
  #unsent = new Map();

  constructor(redis) {
    super();
    this.#redis = redis;
  }

  async connect() {}

  async fetch(matchID) {
    return this.#matches.get(matchID) ?? {};
  }

  async createMatch(matchID, { initialState, metadata }) {
    await this.write(matchID, { initialState, metadata });
    this.#matches.set(matchID, { initialState, state: initialState, metadata, log: [] });
  }

  async setState(matchID, state, deltalog) {
    await this.write(matchID, { state, [`log:${state._stateID}`]: deltalog });
    const match = this.#matches.get(matchID);
    match.state = state;
    match.log.push(...deltalog);
  }

  async setMetadata(matchID, metadata) {
    await this.write(matchID, { metadata });
    this.#matches.get(matchID).metadata = metadata;
  }

  /** Calls with no `await` between them share one atomic command, and each resolves when Redis has synced it. */
  write(matchID, fields) {
    if (!this.#unsent.has(matchID)) {
      this.#unsent.set(matchID, { words: [], done: Promise.resolve().then(() => this.#send(matchID)) });
    }
    const { words, done } = this.#unsent.get(matchID);
    for (const [name, value] of Object.entries(fields)) words.push(name, JSON.stringify(value));
    return done;
  }

  #send(matchID) {
    const { words } = this.#unsent.get(matchID);
    this.#unsent.delete(matchID);
    if (words.length) return this.#redis.hSet(matchID, words);
  }
}

/**
 * boardgame.io's `Master.onUpdate` broadcasts a move first, and then calls the store with no `await` in between.
 * So a store alone would tell the players too early. This holds each broadcast until that write is acknowledged.
 */
export class PubSubAfterWrite {
  #store;
  #subscribers = new Map();

  constructor(store) {
    this.#store = store;
  }

  async publish(channel, payload) {
    await this.#store.write(channel.slice(CHANNEL_PREFIX.length), {});
    this.#subscribers.get(channel)?.(payload);
  }

  subscribe(channel, callback) {
    this.#subscribers.set(channel, callback);
  }

  unsubscribeAll(channel) {
    this.#subscribers.delete(channel);
  }
}
