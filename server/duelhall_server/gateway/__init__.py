"""The network side of the server: the port, HTTP, WebSocket connections and the limits on them."""
