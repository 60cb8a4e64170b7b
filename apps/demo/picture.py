# SPDX-License-Identifier: GPL-3.0-or-later
"""Draws spectra into a picture file."""

from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter
from numpy.typing import NDArray


def draw_spectrum(
    spectra: dict[str, NDArray[np.float64]], rate: float | None, title: str, path: Path
) -> None:
    figure = Figure(figsize=(9, 4.5), layout="constrained")
    axes = figure.subplots()
    for (label, power), style in zip(spectra.items(), ["-", ":"], strict=True):
        frequencies = np.linspace(-0.5, 0.5, len(power), endpoint=False) * (rate or 1)
        axes.plot(frequencies, 10 * np.log10(power + 1e-20), style, label=label)
    if rate:
        axes.xaxis.set_major_formatter(EngFormatter("Hz"))
    axes.set_xlabel("Frequency" if rate else "Frequency (cycles per sample)")
    axes.set_ylabel("Power (dBFS)")
    axes.set_title(f"{title}, after a low-pass FIR and a DC notch", parse_math=False)
    axes.grid(alpha=0.3)
    axes.legend()
    figure.savefig(path, dpi=110)
