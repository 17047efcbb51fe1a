"""What instrumentation costs at -O2: in run time, build time and size."""

import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from time import perf_counter

import corpus
from timing import Command, compare, once, table

BUILDS = {
    "plain": (False, []),
    "`arcscope-cc`": (True, []),
    "`arcscope-cc --arcscope-edges`": (True, ["--arcscope-edges"]),
    "`-pg`": (False, ["-pg"]),
    "`-fprofile-generate`": (False, ["-fprofile-generate"]),
    "the same, atomic": (False, ["-fprofile-generate", "-fprofile-update=atomic"]),
}


def build(project: corpus.Project, ours: bool, flags: list[str], folder: Path) -> float:
    """Makes `folder/program`, and returns the seconds that it took."""
    compiler = corpus.driver(project) if ours else corpus.clang(project)
    folder.mkdir()
    start = perf_counter()
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda source: once(Command([compiler, "-O2", "-w", *project.flags, *flags, "-c", source],
                                                  folder=folder)), project.sources))
    once(Command([compiler, *flags, *sorted(folder.glob("*.o")), "-lm", "-pthread", "-s", "-o", folder / "program"]))
    return perf_counter() - start


def measure(title: str, project: corpus.Project, *arguments: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folders = {name: Path(scratch) / str(index) for index, name in enumerate(BUILDS)}
        builds = {name: build(project, *BUILDS[name], folder) for name, folder in folders.items()}
        sizes = {name: (folder / "program").stat().st_size for name, folder in folders.items()}
        runs = compare({name: Command([folder / "program", *arguments], folder=folder)
                        for name, folder in folders.items()}, rounds=7)
    table(title, ["Build", "Run", "Slowdown", "Build time", "Size, stripped"],
          [[name, f"{runs[name].seconds:.2f} s", f"{runs[name].seconds / runs['plain'].seconds:.2f}x",
            f"{builds[name]:.1f} s", f"{sizes[name] / 1024:,.0f} KB"] for name in BUILDS])


def main() -> None:
    measure("Lua", corpus.lua(), corpus.DATA / "workload.lua")
    measure("Containers and algorithms", corpus.Project("templates", (corpus.DATA / "templates.cpp",), ("-std=c++20",)))
    measure("Two threads on one function", corpus.Project("threads", (corpus.DATA / "threads.c",), ()))
