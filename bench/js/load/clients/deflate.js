// permessage-deflate on the main thread. `ws` hands each message to Node's thread pool several times over, which
// costs more than the server spends on the move, and would make the generator the limit.

import { constants, deflateRawSync, inflateRawSync } from "node:zlib";
import { PerMessageDeflate } from "ws";

const FLUSH_MARK = Buffer.of(0, 0, 0xff, 0xff);
const finishFlush = constants.Z_SYNC_FLUSH;
const chunkSize = 4096;

/** Like a browser, it compresses every request, however short. */
export const DEFLATE_OFFER = { threshold: 0 };

// Both answer on the next tick, because `ws` does not expect an answer before the call has returned.
PerMessageDeflate.prototype.decompress = function (data, isWhole, answer) {
  if (!isWhole) throw new Error("The generator cannot inflate a message that comes in fragments.");
  const dictionary = this.recentText;
  const message = inflateRawSync(Buffer.concat([data, FLUSH_MARK]), { dictionary, finishFlush, chunkSize });
  const windowSize = 2 ** (this.params.server_max_window_bits ?? 15);
  this.recentText = (dictionary ? Buffer.concat([dictionary, message]) : message).subarray(-windowSize);
  process.nextTick(answer, null, message);
};

// A request is short, so the smallest window and tables lose nothing, and they are the quickest to set up.
PerMessageDeflate.prototype.compress = function (data, _, answer) {
  const deflated = deflateRawSync(data, { windowBits: 9, memLevel: 1, finishFlush, chunkSize: 512 });
  process.nextTick(answer, null, deflated.subarray(0, -FLUSH_MARK.length));
};
