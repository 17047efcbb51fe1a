"""A really large program, GCC's C++ compiler, and growing parts of it."""

import json
import os
import subprocess
from pathlib import Path

import corpus
from drawing import figures_of, spread
from timing import Command, once, table


def cc1plus() -> list[Path]:
    """The ThinLTO objects of the compiler proper, which take about ten minutes to build."""
    top = corpus.CACHE / "cc1plus"
    build = top / "build"
    if not (top / "done").exists():
        build.mkdir(parents=True, exist_ok=True)
        subprocess.run(["tar", "-xf", next(Path("/usr/src/gcc-12").glob("gcc-*.tar.xz")), "--one-top-level=source",
                        "--strip-components=1", "--exclude=gcc/testsuite", "--exclude=libgo"], check=True, cwd=top)
        flags = "-g -flto=thin -w"
        tools = ["CC=clang-22", "CXX=clang++-22 -std=c++14", "AR=llvm-ar-22", "RANLIB=llvm-ranlib-22", "MAKEINFO=true",
                 f"CFLAGS={flags}", f"CXXFLAGS={flags}", "LDFLAGS=-fuse-ld=lld -Wl,--lto-O0"]
        make = ["make", f"-j{os.cpu_count()}"]
        for words in (["../source/configure", "--enable-languages=c++", "--disable-bootstrap", "--disable-multilib",
                       "--disable-nls", "--disable-lto", "--disable-plugin", "--without-isl", *tools],
                      [*make, "configure-gcc", "all-libcpp", "all-libdecnumber", "all-libbacktrace", "all-libcody", "all-build-libcpp"],
                      [*make, "-C", "gcc", "cc1plus-checksum.cc"]):
            subprocess.run(words, check=True, cwd=build, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        (top / "done").touch()
    return sorted(path for path in (build / "gcc").rglob("*.o") if path.parent.name != "build")


def main() -> None:
    objects = cc1plus()
    rows = []
    for step in 8, 4, 2, 1:
        part = objects[::step]
        export = [corpus.ARCSCOPE, "export", *part, "--format", "json", "-o", "-"]
        cost = once(Command(export, {"ARCSCOPE_CACHE": "off"}))
        functions = len(json.loads(subprocess.run(export, check=True, capture_output=True).stdout)["nodes"])
        rows.append([str(len(part)), f"{sum(path.stat().st_size for path in part) >> 20:,} MB", f"{functions:,}",
                     f"{cost.seconds:.1f} s", f"{cost.megabytes:,.0f} MB", f"{once(Command(export)).seconds:.1f} s"])
    table("cc1plus as JSON", ["Modules", "Bitcode", "Functions", "No cache", "Memory", "Cached"], rows)
    figures = figures_of(*objects)
    table("cc1plus in the window, in ms (median / 95th percentile)", ["Refocus", "Unfold", "Search keystroke", "Frame, all drawn"],
          [[spread(figures[key]) for key in ("refocus", "unfold", "keystroke", "frame")]])
