// What the harness expects of a peer's process.

export const HOST = "127.0.0.1";
export const PORT = Number(process.argv[2]);

const { REDIS_SOCKET } = process.env;
/** Null for a peer that keeps its matches in memory, which does not even load the client. */
export const redis = REDIS_SOCKET ? await (await import("./redis.js")).connectToRedis(REDIS_SOCKET) : null;

/** So that a reading of memory does not charge a peer for garbage. */
export function collectGarbageOnSignal() {
  process.on("SIGUSR2", () => globalThis.gc());
}
