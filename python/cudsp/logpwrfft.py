# SPDX-License-Identifier: GPL-3.0-or-later
"""Spectra in decibels at a frame rate, as in gnuradio.fft.logpwrfft."""

import math
from collections.abc import Callable, Sequence

import numpy as np
from gnuradio import gr
from gnuradio.fft import window

from . import cudsp_python
from .cudsp_python import LARGEST_FFT


class _LogPowerFft(gr.hier_block2):
    _letter: str

    def __init__(
        self,
        sample_rate: float,
        fft_size: int,
        ref_scale: float,
        frame_rate: float,
        avg_alpha: float,
        average: bool,
        win: Callable[[int], Sequence[float]] | None = None,
        shift: bool = False,
        *,
        backend: str = "",
        device: int = -1,
    ) -> None:
        self._check_positive(fft_size=fft_size, ref_scale=ref_scale)
        if fft_size > LARGEST_FFT:
            raise ValueError(f"{self._title()}: fft_size must be at most {LARGEST_FFT}")
        weights = np.array((win or window.blackmanharris)(fft_size))
        if len(weights) != fft_size:
            raise ValueError(
                f"{self._title()}: win must give {fft_size} values, not {len(weights)}"
            )
        where = {"backend": backend, "device": device}
        energy = float(weights @ weights)
        self._check_positive(win=energy)
        # At this rate the density is unscaled. The scale comes last, as in stock, so that
        # silence has the same level.
        self._spectrum = getattr(cudsp_python, f"power_spectrum_{self._letter}f")(
            fft_size, weights, samp_rate=1 / energy, shift=shift, two_sided=True, **where
        )
        self._mean = cudsp_python.single_pole_iir_filter_ff(1, fft_size, **where)
        full_scale = fft_size * energy * (ref_scale / 2) ** 2
        self._decibels = cudsp_python.nlog10_ff(
            10, fft_size, -10 * math.log10(full_scale), **where
        )
        self.statistics = self._spectrum.statistics
        self._size = fft_size
        self._set_rates(sample_rate, frame_rate)
        self._set_averaging(average, avg_alpha)

        super().__init__(
            self._title(),
            self._spectrum.input_signature(),
            self._decibels.output_signature(),
        )
        self.connect(self, self._spectrum, self._mean, self._decibels, self)

    def _title(self) -> str:
        return f"logpwrfft_{self._letter}"

    def _check_positive(self, **arguments: float) -> None:
        for name, value in arguments.items():
            if not 0 < value < math.inf:
                raise ValueError(f"{self._title()}: {name} must be above 0, not {value}")

    def _set_rates(self, sample_rate: float, frame_rate: float) -> None:
        self._check_positive(sample_rate=sample_rate, frame_rate=frame_rate)
        self.set_decimation(sample_rate / self._size / frame_rate)
        self._sample_rate, self._wanted_frame_rate = sample_rate, frame_rate

    def _set_averaging(self, average: bool, alpha: float) -> None:
        self._mean.set_taps(alpha if average else 1)
        self._average, self._alpha = average, alpha

    def set_decimation(self, decim: float) -> None:
        """Keeps the last frame of every `decim`."""
        frames = max(1, round(decim))
        self._spectrum.set_overlap((1 - frames) * self._size)
        self._decimation = frames

    def set_vec_rate(self, vec_rate: float) -> None:
        self._set_rates(self._sample_rate, vec_rate)

    def set_sample_rate(self, sample_rate: float) -> None:
        self._set_rates(sample_rate, self._wanted_frame_rate)

    def set_average(self, average: bool) -> None:
        self._set_averaging(average, self._alpha)

    def set_avg_alpha(self, avg_alpha: float) -> None:
        self._set_averaging(self._average, avg_alpha)

    def sample_rate(self) -> float:
        return self._sample_rate

    def decimation(self) -> int:
        return self._decimation

    def frame_rate(self) -> float:
        return self._sample_rate / self._size / self._decimation

    def average(self) -> bool:
        return self._average

    def avg_alpha(self) -> float:
        return self._alpha

    def backend(self) -> str:
        return str(self._spectrum.backend())


class logpwrfft_c(_LogPowerFft):
    """Of a complex stream."""

    _letter = "c"


class logpwrfft_f(_LogPowerFft):
    """Of a real stream, with all its bins."""

    _letter = "f"
