"""This machine as a host: its background server, its tunnel, and the addresses that go in an invite."""
