# SPDX-License-Identifier: GPL-3.0-or-later
"""Signals for the demonstration: a made one, or the start of a recording."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.io import wavfile

MOST_SAMPLES = 1 << 24

# Interleaved I and Q: the type of one part, and the other names in use.
FORMATS = {
    "cf32": ("<f4", "fc32", "cfile", "complex", "cf32_le"),
    "cs16": ("<i2", "sc16", "ci16", "complex32s", "ci16_le"),
    "cs8": ("i1", "sc8", "ci8", "complex16s"),
    "cu8": ("u1", "complex16u"),
}
SIGMF_REAL = {"rf32_le": "<f4", "ri16_le": "<i2", "ri8": "i1", "ru8": "u1"}


@dataclass
class Signal:
    samples: NDArray[np.complex64]
    title: str
    rate: float | None = None


def made_signal() -> Signal:
    """Three tones, an offset and noise. The filters remove the offset and one tone."""
    time = np.arange(1 << 22)
    noise = np.random.default_rng(0).standard_normal(2 * len(time)).view(complex)
    samples = 0.1 + 1e-3 * noise
    for frequency, amplitude in [(-0.2, 0.5), (0.11, 0.01), (0.43, 0.3)]:
        samples += amplitude * np.exp(2j * np.pi * frequency * time)
    return Signal(samples.astype(np.complex64), "made tones", 2e6)


def read_signal(path: Path, format_name: str | None) -> Signal:
    suffix = path.suffix.lower().lstrip(".")
    if not format_name and suffix == "wav":
        rate, frames = wavfile.read(path)
        parts = frames if frames.ndim == 1 else frames[:, 0]
        return Signal(to_complex(parts, False, path), path.name, rate)
    if not format_name and suffix in ("sigmf-meta", "sigmf-data"):
        return read_sigmf(path)
    name = format_name or format_called(suffix) or format_by_content(path)
    parts = np.fromfile(path, FORMATS[name][0], 2 * MOST_SAMPLES)
    return Signal(to_complex(parts, True, path), f"{path.name} as {name}")


def format_called(name: str) -> str | None:
    return next(
        (key for key, names in FORMATS.items() if name in (key, *names[1:])), None
    )


def format_by_content(path: Path) -> str:
    """rtl_sdr's bytes and GNU Radio's floats both go by `.bin`, but differ clearly."""
    start = np.fromfile(path, np.uint8, 1 << 16)
    words = start[: len(start) // 4 * 4].reshape(-1, 4)
    if len(words) and np.all(np.median(np.abs(words - 127.5), axis=0) < 32):
        return "cu8"
    sizes = np.abs(words.view("<f4"))
    if np.any(sizes > 0) and np.all((sizes == 0) | ((sizes > 1e-20) & (sizes < 1e6))):
        return "cf32"
    raise ValueError(f"cannot tell the format of {path}: name it with --format")


def read_sigmf(path: Path) -> Signal:
    """The first channel."""
    meta = path.with_suffix(".sigmf-meta")
    try:
        fields = json.loads(meta.read_bytes())["global"]
        datatype = str(fields["core:datatype"])
        channels = int(fields.get("core:num_channels", 1))
        rate = float(fields.get("core:sample_rate", 0))
    except (KeyError, TypeError, ValueError) as error:
        raise ValueError(f"{meta} is not SigMF metadata: {error!r}") from error
    name = format_called(datatype)
    if channels < 1 or not (name or datatype in SIGMF_REAL):
        raise ValueError(f"{meta}: cannot read {channels} channels of {datatype}")
    kind, width = (FORMATS[name][0], 2) if name else (SIGMF_REAL[datatype], 1)
    frame = channels * width
    parts = np.fromfile(path.with_suffix(".sigmf-data"), kind, frame * MOST_SAMPLES)
    parts = parts[: len(parts) // frame * frame].reshape(-1, frame)[:, :width].ravel()
    return Signal(to_complex(parts, bool(name), path), path.name, rate or None)


def to_complex(
    parts: NDArray[np.generic], interleaved: bool, path: Path
) -> NDArray[np.complex64]:
    """Scales integers to ±1."""
    values = parts[: MOST_SAMPLES * (1 + interleaved)].astype(np.float32)
    if parts.dtype.kind in "iu":
        half = 2.0 ** (8 * parts.itemsize - 1)
        values -= half - 0.5 if parts.dtype.kind == "u" else 0
        values /= half
    if not np.all(np.isfinite(values)):
        raise ValueError(f"{path} holds values that are not finite: is --format right?")
    if interleaved:
        return values[: len(values) // 2 * 2].view(np.complex64)
    return values.astype(np.complex64)
