"""A seat in a sealed match, as `docs/sealed.md` specifies it."""
