"""Tools for Dream Duel: its cards, its strong rival, and the bots that exploit that."""
