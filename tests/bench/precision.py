"""How many virtual call sites get exactly the targets that clang's type tests allow.

The right answers are read from textual IR by this script alone. A site is a line of a function; without debug
information there are no lines, so all sites of a function are judged together. Only sites and targets that the
compiler kept are compared, which matters at -O2.
"""

import json
import re
import subprocess
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import corpus
from timing import table

TYPED = ["-S", "-emit-llvm", "-gline-tables-only", "-Xclang", "-flto-unit", "-Xclang", "-fwhole-program-vtables"]
BUILDS = {"-O0 -g": ["-g"], "-O2 -g": ["-g", "-O2"], "-O0": []}
SYMBOL = r'@"?([^\s",()\]]+)'

Site = tuple[str, int]


@dataclass(frozen=True)
class Test:
    site: Site
    type_id: str
    index: int


def elements_of(vtable: str) -> list[str]:
    """A symbol or "" for each pointer in a vtable's initialiser."""
    arrays = re.findall(r"x ptr\] \[(.*?)\](?=,| })", vtable)
    return [match[1] if (match := re.search(SYMBOL, element)) else "" for array in arrays for element in array.split(", ")]


def read_module(path: Path, address_points: dict[str, list[list[str]]]) -> Iterator[Test]:
    text = path.read_text(errors="replace")
    lines = dict(re.findall(r"^(!\d+) = (?:distinct )?!DILocation\(line: (\d+)", text, re.M))
    types = {node: (int(offset), name) for node, offset, name in re.findall(r"^(!\d+) = !\{i64 (\d+), (\S+)\}$", text, re.M)}

    def qualified(type_id: str) -> str:
        return type_id if '"' in type_id else f"{path.name}{type_id}"

    for vtable in re.findall(r'^@"?_ZT[VC].* !type .*$', text, re.M):
        elements = elements_of(vtable)
        for node in re.findall(r"!type (!\d+)", vtable):
            address_points[qualified(types[node][1])].append(elements[types[node][0] // 8:])

    for function, body in re.findall(rf"^define .*?{SYMBOL}[^\n]*\n(.*?)^}}", text, re.M | re.S):
        for test in re.finditer(r"type\.test\(ptr (%\S+), metadata (\S+)\), !dbg (!\d+)", body):
            step = rf"getelementptr inbounds ptr, ptr {re.escape(test[1])}, i64 (\d+)"
            if entry := re.search(step, body[test.end():]):
                yield Test((function, int(lines[test[3]])), qualified(test[2]), int(entry[1]))


def right_answers(project: corpus.Project) -> dict[Site, set[str]]:
    address_points: dict[str, list[list[str]]] = defaultdict(list)
    modules = sorted(corpus.compile_all(project, TYPED, ".ll").glob("*.ll"))
    answers: dict[Site, set[str]] = defaultdict(set)
    for test in [test for module in modules for test in read_module(module, address_points)]:
        answers[test.site] |= {table[test.index] for table in address_points[test.type_id]} - {"", "__cxa_pure_virtual"}
    return answers


def judge(answers: dict[Site, set[str]], bitcode: Path, has_lines: bool) -> Counter[str]:
    command = [corpus.ARCSCOPE, "export", bitcode, "--format", "json", "-o", "-"]
    graph = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
    name_of = {node["id"]: min(node["symbols"]) for node in graph["nodes"] if node["symbols"]}
    name_by_symbol = {symbol: min(node["symbols"]) for node in graph["nodes"] for symbol in node["symbols"]}
    virtual = {min(node["symbols"]) for node in graph["nodes"] if node["symbols"] and not node["leaf"]}
    fillers = defaultdict(list)
    for edge in graph["edges"]:
        if edge["kind"] != "calls":
            fillers[edge["from"]].append(edge["to"])

    ours: dict[Site, set[str]] = defaultdict(set)
    for edge in graph["edges"]:
        if edge.get("dispatch") == "virtual":
            reached = [edge["to"]]
            for node in reached:
                reached += fillers[node]
            for site in edge["sites"]:
                ours[name_of[edge["from"]], site["line"] or 0] |= {name_of[node] for node in reached if node in name_of}

    wanted: dict[Site, set[str]] = defaultdict(set)
    weight: Counter[Site] = Counter()
    for (function, line), targets in answers.items():
        site = name_by_symbol.get(function, ""), line if has_lines else 0
        wanted[site] |= {name_by_symbol.get(target) for target in targets} & virtual
        weight[site] += 1

    verdicts: Counter[str] = Counter()
    for site, targets in wanted.items():
        verdict = ("gone" if site not in ours else "exact" if ours[site] == targets
                   else "more" if ours[site] > targets else "fewer")
        verdicts[verdict] += weight[site]
    return verdicts


def main() -> None:
    rows = []
    for project in corpus.gtest(), corpus.gmock():
        answers = right_answers(project)
        for label, flags in BUILDS.items():
            verdicts = judge(answers, corpus.compile_all(project, ["-c", "-emit-llvm", *flags]), "-g" in flags)
            sites = verdicts.total() - verdicts["gone"]
            rows.append([project.name, f"`{label}`", f"{sites:,}", f"{verdicts['exact'] / sites:.1%}",
                         f"{verdicts['more']:,}", str(verdicts["fewer"])])
    table("Precision of virtual calls", ["Program", "Bitcode", "Sites", "Exact", "More", "Fewer"], rows)
