"""Runs the benchmarks that are named, or all, and prints their tables as Markdown."""

import argparse
import importlib

BENCHMARKS = ("loading", "profiles", "drawing", "precision", "overhead", "exactness", "scale")

parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
parser.add_argument("names", nargs="*", choices=[[], *BENCHMARKS], metavar="|".join(BENCHMARKS))
for name in parser.parse_args().names or BENCHMARKS:
    importlib.import_module(name).main()
