"""`duelhall arena`."""

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

from duelhall_client.plain.terminal import say
from duelhall_protocol.text import printable
from duelhall_server.games.registry import find_game
from duelhall_server.rivals.arena import Contest, load_bot, score


def arena(
    game: str,
    bots: tuple[str, str],
    options: dict[str, str],
    *,
    matches: int,
    seed: int,
    seconds: float,
    processes: int | None,
) -> None:
    found = find_game(game)
    contest = Contest(game=found.id, bots=bots, options=found.settle_options(options), seconds=seconds)
    for bot in bots:
        load_bot(found.id, bot)
    seeds = range(seed, seed + (matches + 1) // 2)

    pairs = []
    console = Console(stderr=True)
    columns = (
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        MofNCompleteColumn(),
        TimeRemainingColumn(),
    )
    # The loop redraws the bar, because Rich's refresh thread must not be running when the workers are forked.
    with Progress(
        *columns, console=console, transient=True, auto_refresh=False, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task(printable(" against ".join(bots)), total=2 * len(seeds))
        for pair in contest.pairs(seeds, processes=processes):
            pairs.append(pair)
            bar.update(task, advance=2, refresh=True)

    points = [each for pair in pairs for each in pair]
    mean, low, high = score(pairs)
    say(f"{found.title}: {len(points)} matches, seeds {seeds[0]} to {seeds[-1]}, each from both seats.")
    width = max(map(len, bots))
    for bot, figures, wins in ((bots[0], (mean, low, high), 1), (bots[1], (1 - mean, 1 - high, 1 - low), 0)):
        scored = "{:6.1%} (95% interval {:.1%} to {:.1%})".format(*figures)
        tally = f"won {points.count(wins)}, drew {points.count(0.5)}, lost {points.count(1 - wins)}"
        say(f"  {bot:<{width}} {scored}, {tally}")
