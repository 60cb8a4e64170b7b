# SPDX-License-Identifier: GPL-3.0-or-later
"""Tells a raw recording's format by its first bytes, where they leave little doubt."""

import numpy as np

BYTES_JUDGED = 1 << 16
SIZES_OF_SAMPLES = (1e-20, 1e6)
LARGEST_SAMPLE = 1e18  # Its power is about the largest float.


def first_words(path: str) -> bytes:
    with open(path, "rb") as file:
        start = file.read(BYTES_JUDGED)
    return start[: len(start) // 4 * 4]


def apparent_format(start: bytes) -> str | None:
    """Gives "cu8", "cf32" or None."""
    if len(start) < 256:
        return None
    places = np.frombuffer(start, np.uint8).reshape(-1, 4)
    if np.all(np.mean(np.abs(places - 127.5), axis=0) < 32):
        return "cu8"
    sizes = np.abs(np.frombuffer(start, "<f4"))
    least, most = SIZES_OF_SAMPLES
    if np.mean(sizes > least) > 0.5 and np.all(sizes < most):
        return "cf32"
    return None


def objection(start: bytes, datatype: str, insisted: bool) -> str | None:
    """Why the bytes cannot be of a SigMF datatype; unless `insisted`, also a doubt."""
    if datatype.endswith("f32_le"):
        # Integers give many such values. A few are a recording's own.
        is_sane = np.abs(np.frombuffer(start, "<f4")) < LARGEST_SAMPLE
        is_wild = np.count_nonzero(~is_sane) > 2 + len(is_sane) / 100
        return "holds values that are huge or not finite" if is_wild else None
    apparent = None if insisted else apparent_format(start)
    return f"looks like {apparent}" if apparent and apparent[1:] not in datatype else None
