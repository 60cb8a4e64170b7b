# SPDX-License-Identifier: GPL-3.0-or-later
"""Shows how time and memory grow from a usual size to ten times that, for each family.

Every job handles the same number of samples at either size, and has a process of its
own. Memory is the host's peak, beyond what the process held before the job.
"""

import argparse
import json
import multiprocessing
import os
import resource
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from gnuradio import blocks, cudsp, gr
from gnuradio.cudsp.programs.taps_files import read_taps
from scipy import signal

FACTOR = 10
# An FFT's work grows a little faster than its size, and large jobs leave the caches.
MOST_GROWTH = 2 * FACTOR
# Smaller figures are mostly noise.
LEAST_SECONDS, LEAST_MEGABYTES = 0.01, 4.0

Maker = Callable[[], Any]


def noise(count: int) -> list[float]:
    return list(np.random.default_rng(1).standard_normal(count) / count)


def sigmf(captures: int) -> Maker:
    entries = [{"core:sample_start": i, "core:frequency": 1e8} for i in range(captures)]
    metadata = {"global": {"core:datatype": "ci8"}, "captures": entries}
    Path("x.sigmf-meta").write_text(json.dumps(metadata))
    Path("x.sigmf-data").write_bytes(bytes(2 * captures))
    return lambda: cudsp.file_source("x.sigmf-meta")


def taps_file(count: int) -> Maker:
    np.savetxt("taps.txt", noise(count))
    return lambda: cudsp.fir_filter_fff(1, read_taps("taps.txt").taps)


def block(name: str, arguments: Callable[[int], list[Any]]) -> Callable[[int], Maker]:
    def prepare(size: int) -> Maker:
        given = arguments(size)
        return lambda: getattr(cudsp, name)(*given)

    return prepare


def sections(count: int) -> Any:  # noqa: ANN401
    return signal.butter(2 * count, 0.3, output="sos")


# What grows, its usual size, and what readies a job of that size.
JOBS = {
    "FIR: taps": (1000, block("fir_filter_ccf", lambda n: [1, noise(n)])),
    "convolver: taps": (10**5, block("convolver_fff", lambda n: [noise(n), 256])),
    "matrix: outputs": (4, block("matrix_convolver_fff", lambda n: [[[noise(999)]] * n])),
    "resampler: rates": (147, block("rational_resampler_ccf", lambda n: [n, n + 13])),
    "arbitrary: taps": (640, block("pfb_arb_resampler_ccf", lambda n: [0.9, noise(n)])),
    "DC blocker: length": (1024, block("dc_blocker_cc", lambda n: [n])),
    "IIR: numerator": (20, block("iir_filter_ffd", lambda n: [noise(n), [1, 0.5]])),
    "IIR: feedback": (6, block("iir_filter_ffd", lambda n: [[1], [1, *noise(n)]])),
    "sections: count": (6, block("sos_filter_ff", lambda n: [sections(n)])),
    "sections: channels": (1000, block("sos_filter_ff", lambda n: [sections(2), n])),
    "FFT: size": (2**16, block("fft_vcc", lambda n: [n, True, noise(n)])),
    "spectrum: size": (2**14, block("power_spectrum_cf", lambda n: [n, noise(n), 10])),
    "frames: size": (10**4, block("fft_convolve_cc", lambda n: [n, noise(n // 10)])),
    "channelizer: channels": (
        1000,
        block("vector_channelizer_ccf", lambda n: [n, noise(8 * n)]),
    ),
    "vector FIR: channels": (
        100,
        block("vector_fir_filter_fff", lambda n: [4, noise(64), n]),
    ),
    "moving average: length": (10**4, block("moving_average_ff", lambda n: [n, 1])),
    "delay: length": (10**6, block("delay", lambda n: [8, n])),
    "ports: streams": (16, block("stream_to_streams", lambda n: [8, n])),
    "SigMF: captures": (10**4, sigmf),
    "taps file: taps": (10**4, taps_file),
}


class Cost(NamedTuple):
    making: float
    running: float
    megabytes: float


def run(made: gr.basic_block, stream_bytes: int) -> None:
    graph, inputs, outputs = (
        gr.top_block(),
        made.input_signature(),
        made.output_signature(),
    )
    if inputs.max_streams():
        size = inputs.sizeof_stream_item(0)
        head = blocks.head(size, -(-stream_bytes // size))
        graph.connect(blocks.null_source(size), head, made)
    for port in range(outputs.max_streams() if inputs.max_streams() == 1 else 1):
        graph.connect((made, port), blocks.null_sink(outputs.sizeof_stream_item(port)))
    graph.run()


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def held_megabytes() -> float:
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    return pages * resource.getpagesize() / 2**20


def measure(job: str, size: int, stream_bytes: int, folder: str) -> Cost:
    os.chdir(folder)
    make = JOBS[job][1](size)
    run(cudsp.fir_filter_fff(1, [1]), 4)
    before, start = held_megabytes(), time.perf_counter()
    made = make()
    ready = time.perf_counter()
    run(made, stream_bytes)
    return Cost(ready - start, time.perf_counter() - ready, peak_megabytes() - before)


def measure_apart(job: str, size: int, stream_bytes: int) -> Cost:
    fresh = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))
    with tempfile.TemporaryDirectory() as folder, fresh:
        return fresh.submit(measure, job, size, stream_bytes, folder).result()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--megabytes", type=int, default=256, help="of input to each job")
    parser.add_argument("--only", default="", help="the jobs with this in their name")
    given = parser.parse_args()

    print(f"| Job | Size | Making, s | Running, s | Memory, MB | Growth |\n{'|---' * 6}|")
    too_steep = []
    for job in (name for name in JOBS if given.only in name):
        sizes = JOBS[job][0], JOBS[job][0] * FACTOR
        costs = [measure_apart(job, size, given.megabytes << 20) for size in sizes]
        floors = LEAST_SECONDS, LEAST_SECONDS, LEAST_MEGABYTES
        growth = np.max(costs[1] / np.maximum(costs[0], floors))
        cells = [
            f"{usual:.3g} → {large:.3g}" for usual, large in zip(*costs, strict=True)
        ]
        print(f"| {job} | {sizes[0]} → {sizes[1]} | {' | '.join(cells)} | {growth:.1f} |")
        if growth > MOST_GROWTH:
            too_steep.append(job)
    if too_steep:
        sys.exit(f"These grow over {MOST_GROWTH} times: {', '.join(too_steep)}")


if __name__ == "__main__":
    main()
