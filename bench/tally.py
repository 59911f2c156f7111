"""Adds stretches of play up, with the cost of replacing finished matches kept apart."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Self

from bench.deployment import Deployment, Usage
from bench.generator import Generator

# A shorter stretch would be mostly its start and its end.
_SHORTEST_STRETCH_SECONDS = 0.1


def percentile(values: Sequence[float], percent: float) -> float:
    """By nearest rank, so the result is a value that was seen."""
    return sorted(values)[math.ceil(len(values) * percent / 100) - 1]


@dataclass
class Tally:
    deployment: Deployment
    generator: Generator
    moves: int = 0
    bytes: int = 0
    seconds: float = 0
    generator_busy_seconds: float = 0
    generator_cpu_seconds: float = 0
    cpu: Usage = field(default_factory=Usage)
    latencies: list[float] = field(default_factory=list)
    lateness: list[float] = field(default_factory=list)
    replaced_matches: int = 0
    replaced_moves: int = 0
    turnover_cpu: Usage = field(default_factory=Usage)

    def play_for(self, seconds: float, command: str, **arguments: float) -> Self:
        """Play until the tally holds that many seconds, counting those that it has already."""
        while not self.moves or seconds - self.seconds > _SHORTEST_STRETCH_SECONDS:
            self.replace_finished()
            self.play(command, seconds=max(seconds - self.seconds, _SHORTEST_STRETCH_SECONDS), **arguments)
        self.replace_finished()
        return self

    def play(self, command: str, **arguments: float) -> Self:
        before = self.deployment.cpu()
        stretch = self.generator.ask(command, **arguments)
        self.cpu += self.deployment.cpu() - before
        self.moves += stretch["moves"]
        self.bytes += stretch["bytes"]
        self.seconds += stretch["seconds"]
        self.generator_busy_seconds += stretch["busy_seconds"]
        self.generator_cpu_seconds += stretch["cpu_seconds"]
        self.latencies += stretch.get("latencies", [])
        self.lateness += stretch.get("lateness", [])
        return self

    def replace_finished(self) -> None:
        before = self.deployment.cpu()
        replaced = self.generator.ask("replace_finished")
        if replaced["matches"]:
            self.turnover_cpu += self.deployment.settled_cpu() - before
            self.replaced_matches += replaced["matches"]
            self.replaced_moves += replaced["moves"]

    def metrics(self, prefix: str) -> dict[str, float]:
        metrics = {
            "moves": self.moves,
            "cpu_us": self.cpu.total / self.moves * 1e6,
            "servers_us": self.cpu.servers / self.moves * 1e6,
            "redis_us": self.cpu.redis / self.moves * 1e6,
            "rate": self.moves / self.seconds,
            "bytes": self.bytes / self.moves,
            "server_busy_percent": self.cpu.total / self.seconds * 100,
            "generator_us": self.generator_cpu_seconds / self.moves * 1e6,
            "generator_busy_percent": self.generator_busy_seconds / self.seconds * 100,
        }
        if self.latencies:
            metrics["p50_ms"] = percentile(self.latencies, 50)
            metrics["p99_ms"] = percentile(self.latencies, 99)
            metrics["lateness_p99_ms"] = percentile(self.lateness, 99)
        elif self.replaced_matches:
            metrics["moves_per_match"] = self.replaced_moves / self.replaced_matches
            metrics["turnover_us"] = self.turnover_cpu.total / self.replaced_matches * 1e6
            metrics["all_in_us"] = metrics["cpu_us"] + metrics["turnover_us"] / metrics["moves_per_match"]
        return {f"{prefix}.{name}": value for name, value in metrics.items()}
