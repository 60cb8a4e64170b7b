# SPDX-License-Identifier: GPL-3.0-or-later
"""Splits a recording into the channels of the FM broadcast band."""

import math
from collections.abc import Sequence
from fractions import Fraction

from gnuradio import cudsp, gr

from . import kaiser
from .options import hertz
from .tuning import resampler, shifter

PASSES, STOPS, ATTENUATION = 85e3, 115e3, 70  # On each side of a station.
LEAST_CHANNEL_RATE = 240_000
MOST_CHANNELS = 1 << 16


class Band:
    """A station can be at any multiple of the raster, so the channels overlap.

    The recording is shifted to have one of them in the middle, and resampled to span a
    whole number of them.
    """

    def __init__(self, rate: float, center: float, raster: int, audio_rate: int) -> None:
        if rate < PASSES:
            raise ValueError(f"a sample rate of {hertz(rate)} cannot hold an FM station")
        self.raster = raster
        self._rate, self._center = rate, center
        self._channels = math.ceil(max(rate, LEAST_CHANNEL_RATE) / raster)
        if self._channels > MOST_CHANNELS:
            raise ValueError(
                f"--raster {raster} makes too many channels of {hertz(rate)}"
            )
        self._span = self._channels * raster
        self._middle = round(center / raster) * raster

        # Of the decimations that suit, the one with the simplest way on to audio.
        most = min(self._span // LEAST_CHANNEL_RATE, self._channels)
        self._decimation = min(
            range(most, most * 3 // 4, -1),
            key=lambda one: Fraction(audio_rate * one, self._span).numerator,
        )
        self.channel_rate = Fraction(self._span, self._decimation)

    def frequencies(self) -> range:
        """Of all channels in the recording."""
        first, end = (
            math.ceil((self._center + side * self._rate / 2) / self.raster)
            for side in (-1, 1)
        )
        return range(first * self.raster, end * self.raster, self.raster)

    def check(self, station: int) -> None:
        if station % self.raster:
            raise ValueError(
                f"{hertz(station)} is not a multiple of --raster, {hertz(self.raster)}"
            )
        if station not in self.frequencies():
            low, high = self._center - self._rate / 2, self._center + self._rate / 2
            raise ValueError(
                f"{hertz(station)} is outside the recording, from {hertz(low)} to "
                f"{hertz(high)}: is --center right?"
            )

    def splitter(self, stations: Sequence[int]) -> list[gr.basic_block]:
        """From the recording to vectors with a sample of each station."""
        taps = kaiser.low_pass(PASSES, STOPS, ATTENUATION, self._span)
        steps = [(station - self._middle) // self.raster for station in stations]
        return [
            *shifter(self._center - self._middle, self._rate),
            *resampler(self._rate, self._span, is_complex=True),
            cudsp.vector_channelizer_ccf(
                self._channels,
                taps,
                self._channels / self._decimation,
                [step % self._channels for step in steps],
            ),
        ]

    def demodulator(self, stations: int, unit: float) -> gr.basic_block:
        """Gives each station's offset in frequency, in units of so many hertz."""
        return cudsp.quadrature_demod_cf(self.channel_rate / math.tau / unit, stations)
