"""The rooms that this process has connections to: their commands, their timers, and who is told what."""
