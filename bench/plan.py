"""How large and how long each part is."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Plan:
    runs: int = 3

    matches: int = 200
    # Fewer, because most of a run's time would go on playing them to their different stages.
    long_matches: int = 100
    # Few enough that a move in each fits into one short turn.
    replayed_matches: int = 24
    moves_per_second: int = 300
    warm_up_seconds: float = 2
    saturated_seconds: float = 3
    paced_seconds: float = 6

    pledged_matches: int = 40

    idle_matches: tuple[int, int] = (500, 2000)

    scale_matches: tuple[int, int] = (500, 5000)
    seconds_between_moves: float = 5
    # One whole ping interval, since at this pace there are as many pings as moves.
    scale_seconds: float = 10
    restart_patience_seconds: float = 60

    history_matches: int = 30
    early_move: int = 100
    late_move: int = 600
    history_window: int = 150

    finished_matches: int = 50_000

    match_lengths: tuple[int, int] = (1000, 10_000)

    sealed_matches: int = 10
    moves_beside_rings: int = 200


FULL = Plan()
BY_LENGTH = Plan(runs=1)
QUICK = Plan(
    runs=1,
    warm_up_seconds=0.5,
    saturated_seconds=2,
    paced_seconds=3,
    pledged_matches=10,
    idle_matches=(100, 500),
    scale_matches=(50, 500),
    scale_seconds=3,
    late_move=400,
    history_window=100,
    finished_matches=2000,
    match_lengths=(100, 1000),
    sealed_matches=2,
    moves_beside_rings=40,
)
