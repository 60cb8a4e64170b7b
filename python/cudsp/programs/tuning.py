# SPDX-License-Identifier: GPL-3.0-or-later
"""Blocks that shift a signal in frequency, or change its sample rate."""

import math
from fractions import Fraction

from gnuradio import cudsp, gr

from . import kaiser

KEPT_BAND = 0.45  # Of the lower rate, on each side. From a half on, all is stopped.
ATTENUATION = 82  # For 80 dB: Kaiser's formulas can fall short by one.
MOST_PHASES = 1024
ARBITRARY_PHASES = 128
# A steep fall takes far fewer taps if rough decimators first bring the rate near.
STEEP_FALL = 32
LEAST_FALL_LEFT = 4
MOST_DECIMATION = 1024


def shifter(shift: float, rate: float) -> list[gr.basic_block]:
    return [cudsp.rotator_cc(2 * math.pi * shift / rate)] if shift else []


def resampler(rate: float, new_rate: float, is_complex: bool) -> list[gr.basic_block]:
    """Like any FIR filter here, it starts from rest."""
    types = "ccf" if is_complex else "fff"
    ratio = Fraction(new_rate) / Fraction(rate)
    stages = []
    while ratio * STEEP_FALL <= 1:
        step = decimation_toward(ratio)
        stops = 1 / step - float(ratio) / 2  # What lies above would fold into the band.
        taps = kaiser.low_pass(float(ratio) / 2, stops, ATTENUATION, 1)
        stages.append(getattr(cudsp, f"fir_filter_{types}")(step, taps))
        ratio *= step
    return stages + (last_stage(ratio, types) if ratio != 1 else [])


def decimation_toward(ratio: Fraction) -> int:
    """The largest of those that leave the simplest ratio."""
    most = min(int(1 / ratio / LEAST_FALL_LEFT), MOST_DECIMATION)
    return max(range(2, most + 1), key=lambda n: (math.gcd(n, ratio.denominator), n))


def last_stage(ratio: Fraction, types: str) -> list[gr.basic_block]:
    lower = min(float(ratio), 1)  # Of the two rates, where the input's is 1.
    is_simple = ratio.numerator <= MOST_PHASES
    # The further the rate falls, the smoother the taps, and the fewer phases do.
    phases = ratio.numerator if is_simple else math.ceil(ARBITRARY_PHASES * lower)
    taps = phases * kaiser.low_pass(KEPT_BAND * lower, lower / 2, ATTENUATION, phases)
    if not is_simple:
        make = getattr(cudsp, f"pfb_arb_resampler_{types}")
        return [make(float(ratio), taps, phases)]
    # This block gives nothing until its filter is full, so zeros fill that first.
    make = getattr(cudsp, f"rational_resampler_{types}")
    item_size = gr.sizeof_gr_complex if types == "ccf" else gr.sizeof_float
    return [
        cudsp.delay(item_size, math.ceil(len(taps) / phases) - 1),
        make(phases, ratio.denominator, taps),
    ]
