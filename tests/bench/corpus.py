"""Real programs to measure on, built from Debian's packages and kept in a cache."""

import hashlib
import os
import subprocess
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
ARCSCOPE = ROOT / "build/bin/arcscope"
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


def compile_all(project: Project, flags: Sequence[str], suffix: str = ".bc", compiler: str | None = None) -> Path:
    """Returns a folder with one output for each source. `flags` choose the kind, such as `-c -emit-llvm`."""
    compiler = compiler or ("clang++-22" if project.is_cxx else "clang-22")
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
