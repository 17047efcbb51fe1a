"""Times commands against each other, in turns, so that a busy moment of the machine hits all alike."""

import os
import statistics
import subprocess
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

Words = Sequence[str | Path]


@dataclass(frozen=True)
class Command:
    words: Words
    environment: Mapping[str, str] = field(default_factory=dict)
    folder: Path | None = None


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float
    """The peak of the largest process."""


def once(command: Command) -> Cost:
    start = time.perf_counter()
    process = subprocess.Popen(command.words, env={**os.environ, **command.environment}, cwd=command.folder,
                               stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command.words)
    return Cost(time.perf_counter() - start, usage.ru_maxrss / 1024)


def compare(commands: Mapping[str, Command], rounds: int) -> dict[str, Cost]:
    """The medians of each."""
    costs: dict[str, list[Cost]] = {name: [] for name in commands}
    for _ in range(rounds):
        for name, command in commands.items():
            costs[name].append(once(command))
    return {name: Cost(statistics.median(cost.seconds for cost in each),
                       statistics.median(cost.megabytes for cost in each)) for name, each in costs.items()}


def table(title: str, heading: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    print(f"\n## {title}\n")
    for row in (heading, ["---"] * len(heading), *rows):
        print(f"| {' | '.join(row)} |", flush=True)
