"""A review in words and as a graph, for both front ends."""
