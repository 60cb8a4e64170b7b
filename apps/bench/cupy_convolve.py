# SPDX-License-Identifier: GPL-3.0-or-later
"""Times CuPy's fftconvolve on the frames_* rows of a file from cudsp_bench --json.

Usage: cupy_convolve.py FIGURES.json
"""

import json
import math
import statistics
import sys
from pathlib import Path

import cupy
from cupyx.profiler import benchmark
from cupyx.scipy.signal import fftconvolve

BATCH_BYTES = 1 << 28


def rate(row: str) -> float:
    """Input GS/s, for a batch of frames on the card with one kernel."""
    _, letter, *shapes = row.split("_")
    frame, kernel = ([int(length) for length in shape.split("x")] for shape in shapes)
    kind = cupy.dtype("complex64" if letter == "c" else "float32")
    count = BATCH_BYTES // (kind.itemsize * math.prod(frame))
    arrays = [
        cupy.random.random(shape, "float32").astype(kind)
        for shape in ([count, *frame], [1, *kernel])
    ]
    axes = tuple(range(1, len(frame) + 1))
    times = benchmark(
        fftconvolve, (*arrays, "full", axes), n_repeat=7, n_warmup=2
    ).gpu_times
    return float(1e-9 * arrays[0].size / statistics.median(times[0]))


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    print(f"{'row':32} {'ours':>7} {'CuPy':>7} {'ratio':>6}   (GS/s)")
    for row, ours in json.loads(Path(sys.argv[1]).read_text())["gsps"].items():
        if row.startswith("frames_"):
            theirs = rate(row)
            print(f"{row:32} {ours:7.1f} {theirs:7.1f} {ours / theirs:6.1f}")


if __name__ == "__main__":
    main()
