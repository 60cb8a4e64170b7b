# SPDX-License-Identifier: GPL-3.0-or-later
"""The usual IIR designs as rows for sos_filter. They need scipy."""

from collections.abc import Sequence

Rows = list[list[float]]

FAMILIES = ("butter", "cheby1", "cheby2", "ellip", "bessel")


def classic(
    family: str,
    band: str,
    order: int,
    edges: float | Sequence[float],
    samp_rate: float,
    ripple: float = 1,
    attenuation: float = 60,
) -> Rows:
    """One of FAMILIES as a "lowpass", "highpass", "bandpass" or "bandstop".

    The last two take two edges, and have twice the order. Edges are in hertz, and the
    ripple and the attenuation in decibels.
    """
    from scipy import signal

    if family not in FAMILIES:
        raise ValueError(f"family must be one of {', '.join(FAMILIES)}, not {family!r}")
    rows: Rows = signal.iirfilter(
        order, edges, ripple, attenuation, band, ftype=family, output="sos", fs=samp_rate
    ).tolist()
    return rows


def notch(frequency: float, quality: float, samp_rate: float) -> Rows:
    """A notch that is frequency / quality wide at -3 dB."""
    from scipy import signal

    b, a = signal.iirnotch(frequency, quality, samp_rate)
    return [[*b, *a]]
