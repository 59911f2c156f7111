// A durable peer's connection to Redis. The client sends all the commands of one turn of the event loop together.

import { createClient } from "@redis/client";

/** The default timeout costs a timer for each command, so it is turned off. */
export const connectToRedis = (path) => createClient({ socket: { path }, commandOptions: { timeout: 0 } }).connect();
