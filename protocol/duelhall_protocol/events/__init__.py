"""The shape of each game's events. A game's module has a type for each `kind`, and their union `Event`.

Stored rooms keep their events for ever, so a kind or a fact is never renamed, and a new fact is optional.
"""
