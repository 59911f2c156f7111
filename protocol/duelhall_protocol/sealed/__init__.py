"""The cryptography of sealed matches, as `docs/sealed.md` specifies it. It has no I/O and knows no game."""
