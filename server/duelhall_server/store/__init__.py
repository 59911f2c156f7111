"""Keeps rooms in Redis. It knows their stored form alone, and runs no game code."""
