"""Real programs to measure on, built from Debian's packages and kept in a cache."""

import hashlib
import os
import re
import subprocess
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
ARCSCOPE = ROOT / "build/bin/arcscope"
DATA = Path(__file__).resolve().parent / "data"
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "arcscope-bench"


@dataclass(frozen=True)
class Project:
    name: str
    sources: tuple[Path, ...]
    flags: tuple[str, ...]

    @property
    def is_cxx(self) -> bool:
        return self.sources[0].suffix != ".c"


def _googletest(name: str, *patterns: str) -> Project:
    top = Path("/usr/src/googletest")
    sources = sorted(path for pattern in ("googletest/src/gtest-*.cc", "googletest/src/gtest.cc", *patterns)
                     for path in top.glob(pattern) if not path.stem.endswith("-all"))
    folders = [top / part / sub for part in ("googletest", "googlemock") for sub in (".", "include")]
    return Project(name, tuple(sources), ("-std=c++17", *(f"-I{folder}" for folder in folders)))


def gtest() -> Project:
    """GoogleTest and its samples: about 5,000 functions."""
    return _googletest("gtest", "googletest/src/gtest_main.cc", "googletest/samples/sample[1-8].cc",
                       "googletest/samples/sample[1-8]_unittest.cc")


def gmock() -> Project:
    """GoogleMock and its tests of matchers and actions: about 80,000 functions."""
    return _googletest("gmock", "googlemock/src/*.cc", "googlemock/test/gmock-matchers-*_test.cc",
                       "googlemock/test/gmock-actions_test.cc", "googlemock/test/gmock-function-mocker_test.cc")


def debian_source(package: str) -> Path:
    """Unpacks the upstream source of a package, from the archives that apt uses already."""
    top = CACHE / package
    if not (top / "source").exists():
        for folder in ("sources", "lists/partial"):
            (top / folder).mkdir(parents=True, exist_ok=True)
        for path in (Path("/etc/apt/sources.list"), *Path("/etc/apt/sources.list.d").iterdir()):
            if path.is_file():
                text = re.sub(r"^(Types: )?deb\b(?!-).*?( |$)", r"\1deb-src\2", path.read_text(), flags=re.M)
                (top / "sources" / path.name).write_text(text)
        apt = ["apt-get", "-qq", "-oDir::Etc::SourceList=/dev/null", f"-oDir::Etc::SourceParts={top}/sources",
               f"-oDir::State::Lists={top}/lists", f"-oDir::Cache={top}"]
        for words in (["update"], ["source", "--download-only", package]):
            subprocess.run([*apt, *words], check=True, cwd=top, capture_output=True)
        subprocess.run(["tar", "-xf", next(top.glob("*.orig.tar.*z")), "--one-top-level=source", "--strip-components=1"],
                       check=True, cwd=top)
    return top / "source"


def lua() -> Project:
    """The Lua interpreter: about 1,100 functions."""
    sources = sorted(path for path in (debian_source("lua5.4") / "src").glob("*.c") if path.stem != "luac")
    return Project("lua", tuple(sources), ("-Dluai_makeseed(L)=0",))


def clang(project: Project) -> str:
    return "clang++-22" if project.is_cxx else "clang-22"


def driver(project: Project) -> str:
    return str(ARCSCOPE.with_name("arcscope-c++" if project.is_cxx else "arcscope-cc"))


def compile_all(project: Project, flags: Sequence[str], suffix: str = ".bc", compiler: str | None = None) -> Path:
    """Returns a folder with one output for each source. `flags` choose the kind, such as `-c -emit-llvm`."""
    compiler = compiler or clang(project)
    digest = hashlib.sha256(repr((compiler, list(flags), suffix)).encode()).hexdigest()[:12]
    folder = CACHE / f"{project.name}-{digest}"
    folder.mkdir(parents=True, exist_ok=True)

    def compile_one(source: Path) -> None:
        output = folder / (source.stem + suffix)
        if not output.exists():
            subprocess.run([compiler, "-w", *project.flags, *flags, source, "-o", output], check=True, cwd=folder)

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(compile_one, project.sources))
    return folder


def bitcode(project: Project) -> Path:
    """As a user would make it: unoptimised, with debug information."""
    return compile_all(project, ["-c", "-emit-llvm", "-g"])
