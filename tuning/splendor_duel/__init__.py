"""Fits the network that Splendor Duel's rivals and review share."""
