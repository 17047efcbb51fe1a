"""Builds firmware with a real Nios II compiler, runs it under QEMU, and holds Arcscope against that and against binutils.

With --update, it also writes the samples in data/ afresh, which the ordinary tests read.
"""

import json
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
RUNTIME = ROOT / "runtime/nios2"
ARCSCOPE = ROOT / "build/bin/arcscope"
QEMU = ["qemu-system-nios2", "-display", "none", "-nic", "none", "-semihosting", "-singlestep"]
ROUNDS = 20000

sys.path.append(str(HERE.parent / "bench"))
from exactness import gprof_arcs  # noqa: E402


def run(folder, *words):
    return subprocess.run(words, cwd=folder, check=True, stdout=subprocess.PIPE, text=True, timeout=300).stdout


def check(what, found, wanted):
    if found != wanted:
        if isinstance(found, (dict, set)):
            found, wanted = (set(side.items()) if isinstance(side, dict) else side for side in (found, wanted))
            found, wanted = found - wanted, wanted - found
        sys.exit(f"FAILED {what}:\n  found  {found}\n  wanted {wanted}")
    print(f"ok {what}")


def graph_of(folder, *inputs):
    graph = json.loads(run(folder, ARCSCOPE, "export", *inputs, "-o", "-", "--format", "json"))
    graph["names"] = {node["id"]: node["qualifiedName"].split("(")[0] for node in graph["nodes"]}
    return graph


def exact_arcs(graph):
    names = graph["names"]
    return {(names.get(arc["from"]), names[arc["to"]]): arc["count"] for arc in graph["arcs"] if arc["basis"] != "estimated"}


def run_firmware(folder, options):
    """Leaves uart.log, gmon.out and ram.bin, and returns the number of interrupts."""
    run(folder, "bear", "--", "make", "-s", "-f", ROOT / "resources/firmware/Makefile",
        f"OPTIONS={options} -fdebug-prefix-map={Path.home()}=~ -fdebug-prefix-map={ROOT}=. -fdebug-prefix-map={folder}=.")
    serial = ["-chardev", "stdio,id=both,mux=on", "-serial", "chardev:both", "-monitor", "chardev:both"]
    with subprocess.Popen(["timeout", "120", *QEMU, "-M", "10m50-ghrd", *serial, "-kernel", "firmware.elf"], cwd=folder,
                          stdin=subprocess.PIPE, stdout=subprocess.PIPE) as qemu:
        log = b""
        while not log.endswith(b"done\r\n"):
            log += qemu.stdout.readline() or sys.exit(f"The firmware stopped early:\n{log.decode()}")
        qemu.communicate(b'\x01cstop\npmemsave 0x08000000 0xA000 "ram.bin"\nquit\n')
    (folder / "uart.log").write_bytes(log)
    return int(re.search(rb"interrupts: (\w+)", log)[1], 16)


def check_frames(folder, program):
    stated = {}
    for path in folder.glob("*.su"):
        for file, line, size in re.findall(r"^(?:.*/)?([^/:]+):(\d+):\d+:.*\t(\d+)\t", path.read_text(), re.M):
            stated[file, int(line)] = max(int(size), stated.get((file, int(line)), 0))
    graph = graph_of(folder, program)
    places = {node["id"]: (Path(node["file"] or "").name, node["line"]) for node in graph["nodes"]}
    ours = {}
    for frame in graph["stack"]["frames"]:
        if (place := places[frame["node"]]) in stated:
            ours[place] = max(frame["size"], ours.get(place, 0))
    check(f"{len(stated)} frame sizes equal -fstack-usage's", ours, stated)


def check_firmware(folder, level):
    ticks = run_firmware(folder, level)
    print(f"{level}: {ticks} interrupts")
    wanted = {
        ("main", "smooth"): ROUNDS, ("smooth", "smooth"): 6 * ROUNDS, ("smooth", "sensor_read"): 4 * ROUNDS,
        ("main", "regulate"): ROUNDS, ("main", "zero"): 1, ("exception", "on_interrupt"): ticks,
        ("on_interrupt", "sensor_read"): ticks, ("sensor_read", "thermistor_read"): 2 * ROUNDS + ticks,
        ("sensor_read", "thermocouple_read"): 2 * ROUNDS, ("thermistor_read", "clamp"): 2 * ROUNDS + ticks,
        ("thermocouple_read", "clamp"): 2 * ROUNDS, ("regulate", "control::OnOff::power"): ROUNDS // 4,
        ("regulate", "control::Proportional::power"): 3 * ROUNDS // 4,
        ("control::Proportional::power", "clamp"): 3 * ROUNDS // 4,
    }
    for way in ("gmon.out", "uart.log", "ram.bin"):
        for sources in ([], ["compile_commands.json"]):
            arcs = exact_arcs(graph_of(folder, "firmware.elf", way, *sources))
            check(f"exact counts from {way} {''.join(sources)}", {pair: arcs.get(pair) for pair in wanted}, wanted)
    graph = graph_of(folder, "firmware.elf", "gmon.out")
    check("each interrupt is a sample", round(5000 * sum(node.get("selfSeconds", 0) for node in graph["nodes"])), ticks)
    if level == "-O0":
        symbols = {node["id"]: min(node["symbols"], default="") for node in graph["nodes"]}
        ours = {(symbols[arc["from"]], symbols[arc["to"]]): arc["count"] for arc in graph["arcs"]}
        check(f"{len(ours)} arcs equal gprof's", ours, dict(gprof_arcs(folder / "firmware.elf", folder / "gmon.out", "nios2-elf-gprof")))
    check_frames(folder, "firmware.elf")


def run_hosted(folder, source, *options, trace=False):
    run(folder, "nios2-elf-gcc", "-g", "-O2", "-pg", "-fstack-usage", f"-I{RUNTIME}", *options, "-Tqemu-hosted.ld",
        "-Wl,--no-warn-rwx-segments", source,
        *sorted(RUNTIME.glob("*.[cS]")), "-o", "program.elf")
    logging = []
    if trace:
        start, size = re.search(r"(\w+) (\w+) T _mcount", run(folder, "nios2-elf-nm", "-S", "program.elf")).groups()
        logging = ["-d", "exec,nochain", "-dfilter", f"0x{start}+0x{size}", "-D", "trace"]
    run(folder, *QEMU, "-M", "nios2-generic-nommu", "-monitor", "none", *logging, "-kernel", "program.elf")
    return graph_of(folder, "program.elf", "gmon.out")


def check_decoding(folder, graph):
    wanted = set()
    named = {symbol: node["id"] for node in graph["nodes"] for symbol in node["symbols"]}
    at = {int(address, 16): symbol for address, symbol in re.findall(r"(\w+) . (\S+)", run(folder, "nios2-elf-nm", "program.elf"))
          if symbol in named}
    listing = run(folder, "nios2-elf-objdump", "-d", "program.elf") + "\n"
    for caller, code in re.findall(r"^(\w+) <\S+>:\n(.*?)\n\n", listing, re.M | re.S):
        # A word of zeros is the call of a weak function that is absent.
        wanted |= {(at.get(int(caller, 16)), at.get(int(callee, 16)))
                   for callee in re.findall(r"\t(?!0{8})\w+ \t(?:call|jmpi)\t(\w+) <(?!_?mcount)[^+>]+>", code)}
    # A call that the source has in an inlined function is in the code of each function that holds a copy.
    copies, calls = {}, {}
    for edge in graph["edges"]:
        for site in edge["sites"] if edge.get("dispatch") == "direct" else []:
            (copies if site["inlined"] else calls).setdefault(edge["from"], set()).add(edge["to"])

    def within(node, seen):
        return {node}.union(*(within(inner, seen | {node}) for inner in copies.get(node, set()) - seen))

    twins = {name for name, count in Counter(s for node in graph["nodes"] for s in node["symbols"]).items() if count > 1}
    theirs = {(named[a], named[b]) for a, b in wanted  # objdump also decodes the constants that lie among the code
              if {a, b} <= named.keys() - twins and (a == b or named[a] != named[b])}
    check(f"all {len(theirs)} calls that objdump shows are decoded",
          {(a, b) for a, b in theirs if any(b in calls.get(author, ()) for author in within(a, set()))}, theirs)
    explained = {(author, b) for a, b in theirs for author in within(a, set())}
    # Start-up code jumps to addresses that it builds in a register, which objdump does not follow.
    unsure = {node["id"] for node in graph["nodes"] if (twins | {"__reset", "__start"}) & set(node["symbols"])}
    check("and no others", {(graph["names"][a], graph["names"][b]) for a in calls for b in calls[a]
                            if (a, b) not in explained and not unsure & {a, b}}, set())


def check_runtime(folder):
    source = HERE / "data/crowd.c"
    graph = run_hosted(folder, source, "-DARCSCOPE_ARCS=2048", trace=True)
    arcs = exact_arcs(graph)
    check("300 callers of one function", [arcs[f"caller{n}", "shared"] for n in range(100, 400)], [10] * 20 + [5] * 280)
    check("a count past 32 bits", arcs["main", "often"], 2**32 + 3)
    check_decoding(folder, graph)
    check_frames(folder, "program.elf")

    addresses = [int(pc, 16) for pc in re.findall(r"\[\w+/(\w+)/", (folder / "trace").read_text())]
    starts = [index for index, pc in enumerate(addresses) if pc == addresses[0]]
    lengths = Counter(end - start for start, end in zip(starts, starts[1:]))
    hits = {length: count for length, count in sorted(lengths.items()) if length < 30}
    print(f"instructions of a hit, and how often: {hits}")
    pairs = len(arcs) + 20  # of site and callee: main calls twenty of its callees from a second site too
    # The last call is a first one, and no later call ends its stretch of the trace.
    check("a call misses only the first time", lengths.total() - sum(hits.values()), pairs - 1)
    check("no hit but the one that carries takes more than 23", sum(n for length, n in hits.items() if length > 23) <= 1, True)

    check("a crowded table", exact_arcs(run_hosted(folder, source, "-DARCSCOPE_ARCS=1024")), arcs)
    check("a large table", exact_arcs(run_hosted(folder, source, "-DARCSCOPE_ARCS=8192")), arcs)
    full = run_hosted(folder, source, "-DARCSCOPE_ARCS=256")
    check("a full table is told, and nothing is called exact", ("was full" in full["warnings"][0], exact_arcs(full)), (True, {}))


def main():
    with tempfile.TemporaryDirectory() as scratch:
        for level in ("-O0", "-O2"):
            folder = Path(scratch) / level
            folder.mkdir()
            check_firmware(folder, level)
        if "--update" in sys.argv:
            for name in ("firmware.elf", "gmon.out", "uart.log", "ram.bin"):
                shutil.copyfile(folder / name, HERE / "data/v1" / name)
        check_runtime(Path(scratch))


main()
