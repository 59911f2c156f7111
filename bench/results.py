"""Every run's figures, and the file that keeps them."""

import json
import statistics
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Literal, Self

from pydantic import TypeAdapter

from bench.contenders import Contender
from bench.plan import Plan

Against = Literal["peers", "length", "ordinary"]


@dataclass
class Results:
    plan: Plan
    machine: dict[str, str]
    # By contender, then by metric, with one value for each run.
    samples: dict[str, dict[str, list[float]]] = field(default_factory=dict)
    failures: list[str] = field(default_factory=list)
    against: Against = "peers"

    def add(self, contender: Contender, metrics: Mapping[str, float]) -> None:
        for metric, value in metrics.items():
            self.samples.setdefault(contender.id, {}).setdefault(metric, []).append(round(value, 3))

    def runs(self, contender: Contender, metric: str) -> list[float]:
        return self.samples.get(contender.id, {}).get(metric, [])

    def median(self, contender: Contender, metric: str) -> float | None:
        runs = self.runs(contender, metric)
        return statistics.median(runs) if runs else None

    def save(self, path: Path) -> None:
        path.write_text(json.dumps(asdict(self), indent=1) + "\n", encoding="utf-8")

    @classmethod
    def load(cls, path: Path) -> Self:
        return TypeAdapter(cls).validate_json(path.read_bytes())
