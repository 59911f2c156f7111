"""The benchmark. `scripts/bench --help` lists its flags, and docs/benchmark.md gives the method."""
