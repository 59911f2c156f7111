"""Getting into a match and playing it: creating, joining, resuming and watching, online or locally."""
