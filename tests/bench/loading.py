"""From bitcode to the whole graph, beside LLVM's own tools; the cache; and each data format."""

import subprocess
import tempfile
from pathlib import Path

import corpus
from timing import Command, compare, table

NO_CACHE = {"ARCSCOPE_CACHE": "off"}


def export(source: Path, kind: str = "json") -> list[str | Path]:
    return [corpus.ARCSCOPE, "export", source, "--format", kind, "-o", "-"]


def graphs(scratch: Path) -> None:
    rows = []
    cache = {"ARCSCOPE_CACHE": str(scratch / "cache")}
    for project in corpus.lua(), corpus.gtest(), corpus.gmock():
        folder = corpus.bitcode(project)
        subprocess.run(export(folder), env=cache, check=True, stdout=subprocess.DEVNULL)
        peer = 'llvm-link-22 "$0"/*.bc -o linked.bc && opt-22 -passes=dot-callgraph -disable-output linked.bc'
        costs = compare({"peer": Command(["sh", "-c", peer, folder], folder=scratch), "cold": Command(export(folder), NO_CACHE),
                         "cached": Command(export(folder), cache), "linked": Command(export(scratch / "linked.bc"), NO_CACHE)},
                        rounds=1 if project.name == "gmock" else 3)
        rows.append([project.name, *(f"{cost.seconds:.2f} s, {cost.megabytes:,.0f} MB" for cost in costs.values()),
                     f"{costs['peer'].seconds / costs['cold'].seconds:.1f}"])
    table("The whole graph as JSON", ["Program", "`llvm-link` and `opt`", "No cache", "Cached", "One linked module", "Times faster"], rows)

    folder = corpus.bitcode(corpus.gmock())
    commands = {kind: Command(export(folder, kind), cache) for kind in ("json", "graphml", "igv", "dot", "csv")}
    costs = compare({"load": Command([corpus.ARCSCOPE, "report", "summary", folder], cache), **commands}, rounds=3)
    table("All of gmock, in seconds beyond loading", list(commands),
          [[f"{costs[kind].seconds - costs['load'].seconds:.2f}" for kind in commands]])


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        graphs(Path(scratch))
