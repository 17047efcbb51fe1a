"""How much of a run of Lua at -O0 each kind of profile tells exactly, judged by callgrind and by gprof."""

import json
import re
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

import corpus
from timing import Command, once, table

Arcs = Counter[tuple[str, str]]
WORKLOAD = [corpus.DATA / "workload.lua", "0.05"]


def linked(flags: list[str], folder: Path) -> Path:
    objects = corpus.compile_all(corpus.lua(), ["-c", *flags], ".o")
    once(Command(["clang-22", *flags, "-no-pie", *sorted(objects.glob("*.o")), "-lm", "-o", folder / "lua"]))
    return folder / "lua"


def callgrind_arcs(path: Path) -> Arcs:
    arcs: Arcs = Counter()
    now: dict[str, str] = {}
    for key, value in re.findall(r"^(fn|cfn|calls)=(\S+)", path.read_text(), re.M):
        now[key] = value
        if key == "calls":
            arcs[now["fn"], now["cfn"]] += int(value)
    return arcs


def gprof_arcs(program: Path, profile: Path, gprof: str = "gprof") -> Arcs:
    arcs: Arcs = Counter()
    text = subprocess.run([gprof, "-b", "-q", "--no-demangle", program, profile], check=True, capture_output=True,
                          text=True).stdout
    for entry in re.split(r"^-+$", text.split("\f")[0], flags=re.M):
        if main := re.search(r"^\[\d+\].*\s([\w.]+)(?: <cycle \d+>)? \[\d+\]$", entry, re.M):
            for count, callee in re.findall(r"(\d+)(?:/\d+)?\s+([A-Za-z_][\w.]*)(?: <cycle \d+>)? \[", entry[main.end():]):
                arcs[main[1], callee] += int(count)
    return arcs


def our_arcs(*inputs: Path) -> tuple[Arcs, set[tuple[str, str]], set[str]]:
    """The exact arcs between the program's own functions, the direct calls, and the functions."""
    graph = json.loads(subprocess.run([corpus.ARCSCOPE, "export", *inputs, "-o", "-", "--format", "json"], check=True,
                                      capture_output=True).stdout)
    own = {node["id"]: node["name"] for node in graph["nodes"] if not node["native"] and not node["abstract"]}
    exact: Arcs = Counter()
    for arc in graph["arcs"]:
        if arc["basis"] != "estimated" and arc["from"] in own and arc["to"] in own:
            exact[own[arc["from"]], own[arc["to"]]] += arc["count"]
    direct = {(own[edge["from"]], own[edge["to"]]) for edge in graph["edges"]
              if edge.get("dispatch") == "direct" and edge["from"] in own and edge["to"] in own}
    return exact, direct, set(own.values())


def row(label: str, truth: Arcs, *inputs: Path) -> list[str]:
    exact, direct, own = our_arcs(*inputs)
    ran = {pair for pair in +truth if own.issuperset(pair)}
    return [label, f"{len(ran):,}", f"{len(ran & exact.keys()) / len(ran):.1%}",
            f"{len(ran & direct & exact.keys()) / len(ran & direct):.1%}",
            str(sum(truth[pair] != count for pair, count in exact.items()))]


def main() -> None:
    plain = corpus.compile_all(corpus.lua(), ["-c", "-emit-llvm", "-g"])
    rows = []
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for flag in ("-fprofile-instr-generate", "-fprofile-generate"):
            once(Command(["valgrind", "--tool=callgrind", "--compress-strings=no", "--separate-recs=1",
                          "--callgrind-out-file=truth", linked([flag], folder), *WORKLOAD],
                         {"LLVM_PROFILE_FILE": "run"}, folder))
            truth = callgrind_arcs(folder / "truth")
            instrumented = corpus.compile_all(corpus.lua(), ["-c", "-emit-llvm", "-g", flag])
            rows.append(row(f"`{flag}`, the same bitcode", truth, instrumented, folder / "run"))
            rows.append(row(f"`{flag}`, plain bitcode", truth, plain, folder / "run"))
        program = linked(["-pg"], folder)
        once(Command([program, *WORKLOAD], folder=folder))
        rows.append(row("`-pg`, beside gprof", gprof_arcs(program, folder / "gmon.out"), plain, program, folder / "gmon.out"))
    table("Exact arcs of Lua", ["Profile", "Arcs that ran", "Exact", "Of direct ones", "Called exact, and wrong"], rows)
