"""Works out a sealed match from its posts alone. The server runs it, and so does each checked client."""

from duelhall_server.referee.referee import Referee, Step, referee_for

__all__ = ["Referee", "Step", "referee_for"]
