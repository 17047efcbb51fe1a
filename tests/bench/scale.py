"""Really large programs: growing parts of GCC's C++ compiler, and up to ten copies of gmock."""

import os
import string
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

import corpus
from drawing import figures_of, spread
from timing import Command, compare, table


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


def copies_of_gmock(count: int) -> list[Path]:
    """Folders of gmock's bitcode. Names keep their length, so they can be changed in place, and each copy is a program
    of its own but for the standard library. Only the first has a `main`."""
    original = corpus.bitcode(corpus.gmock())
    folders = [original]
    for letter in string.ascii_uppercase[:count - 1]:
        folders.append(corpus.CACHE / f"{original.name}-{letter}")
        folders[-1].mkdir(exist_ok=True)
        for module in original.glob("*.bc"):
            if module.stem != "gmock_main" and not (folders[-1] / module.name).exists():
                code = module.read_bytes()
                for word in "testing", "googletest":
                    code = code.replace(word.encode(), (word[:-1] + letter).encode())
                (folders[-1] / module.name).write_bytes(code)
    return folders


def growth(title: str, parts: Sequence[Sequence[Path]]) -> None:
    rows = []
    for modules in parts:
        export = [corpus.ARCSCOPE, "export", *modules, "--format", "json", "-o", "-"]
        with tempfile.TemporaryDirectory() as folder:
            cache = {"ARCSCOPE_CACHE": folder}
            with subprocess.Popen(export, env={**os.environ, **cache}, stdout=subprocess.PIPE) as process:
                functions = sum(b'"symbols":' in line[:32] for line in process.stdout or ())
            costs = compare({"cold": Command(export, {"ARCSCOPE_CACHE": "off"}), "cached": Command(export, cache)}, rounds=3)
        rows.append([str(len(modules)), f"{sum(path.stat().st_size for path in modules) >> 20:,} MB", f"{functions:,}",
                     f"{costs['cold'].seconds:.1f} s", f"{costs['cold'].megabytes:,.0f} MB", f"{costs['cached'].seconds:.2f} s"])
    table(f"{title} as JSON", ["Modules", "Bitcode", "Functions", "No cache", "Memory", "Cached"], rows)
    figures = figures_of(*parts[-1])
    table(f"{title} in the window, in ms (median / 95th percentile)", ["Refocus", "Unfold", "Search keystroke", "Frame, all drawn"],
          [[spread(figures[key]) for key in ("refocus", "unfold", "keystroke", "frame")]])


def main() -> None:
    objects = cc1plus()
    growth("cc1plus", [objects[::step] for step in (8, 4, 2, 1)])
    growth("Copies of gmock", [[module for folder in copies_of_gmock(count) for module in sorted(folder.glob("*.bc"))]
                               for count in (1, 2, 5, 10)])
