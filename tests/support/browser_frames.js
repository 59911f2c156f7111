// Keeps the last frame of each type that a page has received, so that a test knows its legal moves.
window.received = { sockets: 0, posts: [] };
// A sealed match's handle fails the test if it is ever drawn, for however short a time.
new MutationObserver((changes) => {
  if (!window.received.state?.is_sealed) return;
  for (const { target, attributeName, addedNodes } of changes) {
    const added = [...addedNodes].map((node) => node.outerHTML ?? node.data);
    const text = [attributeName ? target.getAttribute(attributeName) : target.data, ...added].join(" ");
    for (const handle of text.match(/[a-z0-9-]+#\d+/g) ?? []) console.error(`${handle} was drawn.`);
  }
}).observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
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
