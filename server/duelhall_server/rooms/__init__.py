"""A room and the commands that change it, as pure functions. Nothing here knows of Redis or of sockets."""
