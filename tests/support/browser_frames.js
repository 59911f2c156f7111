// Keeps the last frame of each type that a page has received, so that a test knows its legal moves.
window.received = {};
window.WebSocket = class extends WebSocket {
  constructor(...given) {
    super(...given);
    this.addEventListener("message", ({ data }) => {
      const frame = JSON.parse(data);
      window.received[frame.type] = frame;
    });
  }
};
