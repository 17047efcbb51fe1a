"""Listing every function of a profile, beside the tool that its format came with."""

import subprocess
import tempfile
from pathlib import Path

import corpus
from timing import Command, compare, once, table

KINDS = (
    ("gmon.out", ["-pg"], [], "gmon.out", ["gprof", "-b", "program", "gmon.out"]),
    ("callgrind", [], ["valgrind", "--tool=callgrind", "--callgrind-out-file=run.out"], "run.out", ["callgrind_annotate", "run.out"]),
    ("LLVM raw", ["-fprofile-instr-generate"], [], "default.profraw",
     ["llvm-profdata-22", "show", "--all-functions", "--counts", "default.profraw"]),
)


def profiled(project: corpus.Project, flags: list[str], runner: list[str], profile: str) -> Path:
    """A folder with the program and its profile."""
    folder = corpus.compile_all(project, ["-c", *flags], ".o")
    if not (folder / profile).exists():
        subprocess.run([corpus.clang(project), *flags, *folder.glob("*.o"), "-o", "program"], cwd=folder, check=True)
        subprocess.run([*runner, "./program", "--gtest_filter=-*Death*"], cwd=folder, check=True, capture_output=True)
    return folder


def main() -> None:
    rows = []
    for project in corpus.gtest(), corpus.gmock():
        for name, flags, runner, profile, peer in KINDS:
            folder = profiled(project, flags, runner, profile)
            listing: list[str | Path] = [corpus.ARCSCOPE, "report", "hottest", "--limit", "0", profile]
            uncached = {"ARCSCOPE_CACHE": "off"}
            placing = [*listing, corpus.bitcode(project)]
            with tempfile.TemporaryDirectory() as cache:
                cached = Command(placing, {"ARCSCOPE_CACHE": cache}, folder)
                once(cached)
                costs = compare({"peer": Command(peer, folder=folder), "alone": Command(listing, uncached, folder),
                                 "placed": Command(placing, uncached, folder), "cached": cached},
                                rounds=1 if (project.name, name) == ("gmock", "gmon.out") else 5)
            rows.append([project.name, name, f"`{peer[0]}`", *(f"{cost.seconds:.3f} s" for cost in costs.values()),
                         f"{costs['peer'].seconds / costs['alone'].seconds:.1f}"])
    table("Listing a profile", ["Program", "Profile", "Peer", "Its time", "Ours", "With bitcode", "Cached",
                                "Times faster"], rows)
