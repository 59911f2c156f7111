// Keeps the last frame of each type that a page has received, so that a test knows its legal moves.
window.received = { sockets: 0, posts: [] };
window.WebSocket = class extends WebSocket {
  constructor(...given) {
    super(...given);
    window.received.sockets++;
    this.addEventListener("message", ({ data }) => {
      const frame = JSON.parse(data);
      window.received[frame.type] = frame;
      if (frame.type === "seated") window.received.history = [];
      if (frame.type === "state") window.received.history.push(...frame.events);
      if (frame.seal) window.received.posts.splice(frame.seal.after, Infinity, ...frame.seal.posts);
    });
  }
};
