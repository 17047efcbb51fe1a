"""Layout beside dot, and the window's answers to gestures."""

import os
import statistics
import subprocess
import tempfile
import time
from collections import defaultdict
from pathlib import Path

import corpus
from timing import Command, compare, table

FASTEST_DOT = ["dot", "-Tsvg", "-Gnslimit=1", "-Gnslimit1=1", "-Gmclimit=0.1", "-Gremincross=false", "-Gsplines=line"]


def figures_of(*inputs: Path) -> dict[str, list[float]]:
    with tempfile.TemporaryDirectory() as settings:
        start = time.perf_counter()
        with subprocess.Popen([corpus.ROOT / "build/tests/bench_window", *inputs], text=True, stdout=subprocess.PIPE,
                              stderr=subprocess.DEVNULL, env={**os.environ, "QT_QPA_PLATFORM": "offscreen",
                                                              "XDG_CONFIG_HOME": settings, "ARCSCOPE_CACHE": "off"}) as window:
            assert window.stdout
            window.stdout.readline()
            lines = f"launch {(time.perf_counter() - start) * 1000}\n{window.stdout.read()}"
    if window.returncode:
        raise subprocess.CalledProcessError(window.returncode, window.args)
    figures: dict[str, list[float]] = defaultdict(list)
    for name, value in map(str.split, lines.splitlines()):
        figures[name].append(float(value))
    return figures


def spread(times: list[float]) -> str:
    return f"{statistics.median(times):.0f} / {statistics.quantiles(times, n=20)[-1]:.0f}"


def main() -> None:
    inputs = {project.name: corpus.bitcode(project) for project in (corpus.lua(), corpus.gtest(), corpus.gmock())}
    figures = {name: figures_of(folder) for name, folder in inputs.items()}
    table("The window, in ms (median / 95th percentile)", ["Program", "Refocus", "Unfold", "Search keystroke", "Frame, all drawn"],
          [[name, *(spread(each[key]) for key in ("refocus", "unfold", "keystroke", "frame"))] for name, each in figures.items()])
    launches = {"the example": figures_of(corpus.ROOT / "build/share/arcscope/example"), **figures}
    table("From launch to the first picture, with no cache", list(launches),
          [[f"{each['launch'][0]:,.0f} ms" for each in launches.values()]])
    table("Layout", ["Program", "All, by class", "All, ungrouped", "Views", "Crossings / dot's", "Area / dot's"],
          [[name, *(f"{each[key][0]:,.0f} ms" for key in ("all-class", "all-none")), str(len(each["area"])),
            *(f"{sum(each[key]) / sum(each['dot-' + key]):.2f}" for key in ("crossings", "area"))] for name, each in figures.items()])

    with tempfile.TemporaryDirectory() as scratch:
        export = [corpus.ARCSCOPE, "export", inputs["lua"], "--all", "--group-by", "none", "-o"]
        subprocess.run([*export, f"{scratch}/lua.dot"], check=True)
        costs = compare({"ours": Command([*export, f"{scratch}/lua.svg"], {"ARCSCOPE_CACHE": "off"}),
                         "dot": Command([*FASTEST_DOT, f"{scratch}/lua.dot"])}, rounds=1)
    dot = costs["dot"].seconds
    table("All of Lua, ungrouped", ["Work", "Seconds", "Times faster than dot"],
          [[name, f"{seconds:.3f}", f"{dot / seconds:,.0f}"] for name, seconds in
           (("dot at its fastest", dot), ("selecting, measuring and layout", figures["lua"]["all-none"][0] / 1000),
            ("`export`, from bitcode to SVG", costs["ours"].seconds))])
