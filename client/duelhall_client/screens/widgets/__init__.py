"""The small parts that several screens are built from."""
