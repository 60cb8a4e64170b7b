# SPDX-License-Identifier: GPL-3.0-or-later
"""Times every block and type in a free-running flowgraph, beside its stock twin.

The arguments are random ones from the tests' catalogue, so nothing was tuned for them.
The sources cost nothing, and give zeros. Rates are GS/s of input. "Bus" is the busier
direction, and "card" what the kernels read and write while they run, both in GB/s.
"""

import argparse
import json
import os
import re
import sys
import time
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from gnuradio import blocks, cudsp, gr
from numpy.typing import NDArray

Case = Any  # Of tests/python/block_case.py.

TESTS = Path(__file__).resolve().parents[2] / "tests/python"
PATIENCE = 5  # Seconds to wait for an output.
LEAST_SHARE = {"gpu": 1.0, "cpu": 0.9}  # Of the stock block's rate.


class Timing(NamedTuple):
    start_ms: float  # Until the first output.
    rate: float
    cores: float


def run(case: Case, block: gr.basic_block, seconds: float) -> Timing:
    graph = gr.top_block()
    for index, port in enumerate(case.inputs):
        graph.connect(blocks.nop(port.size), (block, index))
    sinks = [blocks.null_sink(port.size) for port in case.outputs]
    for index, sink in enumerate(sinks):
        graph.connect((block, index), sink)

    def next_output(pause: float) -> NDArray[np.float64]:
        """The outputs, the time and the CPU time, just after a batch has arrived."""
        time.sleep(pause)
        before, end = sinks[0].nitems_read(0), time.monotonic() + PATIENCE
        while (count := sinks[0].nitems_read(0)) == before and time.monotonic() < end:
            time.sleep(2e-4)
        return np.array([count, time.perf_counter(), time.process_time()])

    begun = time.perf_counter()
    graph.start()
    start = next_output(0)[1] - begun
    first = next_output(seconds)
    outputs, elapsed, used = next_output(seconds) - first
    graph.stop()
    graph.wait()
    samples = outputs / outputs_an_input(case) * sum(port.vlen for port in case.inputs)
    return Timing(1e3 * start, 1e-9 * samples / elapsed, used / elapsed)


def outputs_an_input(case: Case) -> float:
    return float(case.flow.length(1 << 50) / (1 << 50))


def bytes_a_sample(case: Case) -> tuple[float, float]:
    """Going in and coming out, for each input sample."""
    samples = sum(port.vlen for port in case.inputs)
    return (
        sum(port.size for port in case.inputs) / samples,
        sum(port.size for port in case.outputs) * outputs_an_input(case) / samples,
    )


def in_words(case: Case) -> str:
    def word(value: object) -> str:
        if isinstance(value, list | np.ndarray):
            return f"[{np.size(value) if isinstance(value, np.ndarray) else len(value)}]"
        return f"{value:.3g}" if isinstance(value, float | complex) else str(value)

    named = case.arguments.items()
    return " ".join(f"{name}={word(one)}" for name, one in named if not callable(one))


def measure(case: Case, seconds: float) -> dict[str, Any]:
    begun = time.perf_counter()
    block = case.make()
    row = {"block": case.name, "make_ms": 1e3 * (time.perf_counter() - begun)}
    ours = run(case, block, seconds)
    sizes = bytes_a_sample(case)
    row |= ours._asdict() | {"bus": ours.rate * max(sizes), "card": 0.0, "stock": 0.0}
    if (totals := block.statistics()).compute_seconds > 0:
        samples = totals.items_in * sum(port.vlen for port in case.inputs)
        row["card"] = 1e-9 * samples * sum(sizes) / totals.compute_seconds
    if twin := case.make_stock():
        row["stock"] = run(case, twin, seconds / 2).rate
    return row | {"arguments": in_words(case)}


def suits(case: Case) -> bool:
    """It never ends, and has all the outputs that its twin insists on."""
    deals = case.tags_keep_port or case.name.endswith("streams")
    outputs = case.arguments["count"] if deals else 1
    return len(case.outputs) >= outputs and not case.runs_once


def draw_cases(pattern: str, seed: int, vlen: int) -> list[Case]:
    """An endless case of each block that has inputs."""
    sys.path.append(str(TESTS))
    from every_block import CATALOGUE, Port, draw_case

    rng, cases = np.random.default_rng(seed), []
    for name in CATALOGUE:
        drawn = (draw_case(name, rng, Port("f", vlen)) for _ in range(20))
        case = next(filter(suits, drawn), None)
        if case and (vlen == 1 or case.inputs[0].vlen >= vlen):
            cases.append(case)
    return [case for case in cases if re.search(pattern, case.name)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--backend", choices=LEAST_SHARE, default="gpu", help="default: %(default)s")
    add("--blocks", default="", metavar="REGEX", help="only those whose names match")
    add("--seed", type=int, default=1, help="of the arguments (default: %(default)s)")
    add("--vlen", type=int, default=1, help="above 1, only blocks that take such vectors")
    add("--seconds", type=float, default=0.1, help="to time each (default: %(default)s)")
    add("--json", type=Path, metavar="FILE", help="write the figures there too")
    given = parser.parse_args()
    os.environ.update(CUDSP_TEST_TARGET=given.backend, CUDSP_TEST_BUILD="")
    cases = draw_cases(given.blocks, given.seed, given.vlen)
    cudsp.conjugate_cc()  # Starts CUDA.

    columns = "rate", "stock", "bus", "card", "cores", "make_ms", "start_ms"
    print(f"{'block':30}", *(f"{name:>8}" for name in columns))
    rows = []
    for case in cases:
        rows.append(row := measure(case, given.seconds))
        figures = (f"{row[name]:8.3g}" for name in columns)
        print(f"{case.name:30}", *figures, f" {row['arguments']}", flush=True)
    if given.json:
        given.json.write_text(json.dumps(rows, indent=2))
    least = LEAST_SHARE[given.backend]
    if slow := [row["block"] for row in rows if row["rate"] < least * row["stock"]]:
        sys.exit(f"Slower than stock: {', '.join(slow)}")


if __name__ == "__main__":
    main()
