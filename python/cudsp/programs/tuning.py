# SPDX-License-Identifier: GPL-3.0-or-later
"""Blocks that shift a signal in frequency, or change its sample rate."""

import math
from fractions import Fraction

from gnuradio import cudsp, gr

from . import kaiser

KEPT_BAND = 0.45  # Of the lower rate, on each side. From a half on, all is stopped.
ATTENUATION = 80
MOST_PHASES = 1024
ARBITRARY_PHASES = 128


def shifter(shift: float, rate: float) -> list[gr.basic_block]:
    return [cudsp.rotator_cc(2 * math.pi * shift / rate)] if shift else []


def resampler(rate: float, new_rate: float, is_complex: bool) -> list[gr.basic_block]:
    """Like any FIR filter here, it starts from rest."""
    if rate == new_rate:
        return []
    types = "ccf" if is_complex else "fff"
    ratio = Fraction(new_rate) / Fraction(rate)
    lower = min(rate, new_rate)
    is_simple = ratio.numerator <= MOST_PHASES
    # The further the rate falls, the smoother the taps, and the fewer phases do.
    phases = ratio.numerator if is_simple else math.ceil(ARBITRARY_PHASES * lower / rate)
    taps = phases * kaiser.low_pass(
        KEPT_BAND * lower, lower / 2, ATTENUATION, phases * rate
    )
    if not is_simple:
        make = getattr(cudsp, f"pfb_arb_resampler_{types}")
        return [make(float(ratio), taps, phases)]
    # This block gives nothing until its filter is full, so zeros fill that first.
    make = getattr(cudsp, f"rational_resampler_{types}")
    item_size = gr.sizeof_gr_complex if is_complex else gr.sizeof_float
    return [
        cudsp.delay(item_size, math.ceil(len(taps) / phases) - 1),
        make(phases, ratio.denominator, taps),
    ]
