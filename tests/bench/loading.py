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


def profiles(scratch: Path) -> None:
    """gtest's profiles, read with no bitcode, as the peers read them."""
    project = corpus.gtest()
    rows = []
    for name, flags, runner, profile, peer in (
            ("gmon.out", ["-pg"], [], "gmon.out", ["gprof", "-b", "program", "gmon.out"]),
            ("callgrind", [], ["valgrind", "--tool=callgrind", "--callgrind-out-file=run.out"], "run.out", ["callgrind_annotate", "run.out"]),
            ("LLVM raw", ["-fprofile-instr-generate"], [], "default.profraw", ["llvm-profdata-22", "show", "--all-functions", "--counts", "default.profraw"])):
        objects = corpus.compile_all(project, ["-c", *flags], ".o").glob("*.o")
        subprocess.run([corpus.clang(project), *flags, *objects, "-o", "program"], cwd=scratch, check=True)
        subprocess.run([*runner, "./program"], cwd=scratch, check=True, capture_output=True)
        costs = compare({"peer": Command(peer, folder=scratch),
                         "ours": Command([corpus.ARCSCOPE, "report", "hottest", "--limit", "0", profile], NO_CACHE, scratch)}, rounds=3)
        rows.append([name, f"`{peer[0]}`", *(f"{cost.seconds:.3f} s" for cost in costs.values())])
    table("Listing a profile of gtest", ["Profile", "Peer", "Its time", "Ours"], rows)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        graphs(Path(scratch))
        profiles(Path(scratch))
