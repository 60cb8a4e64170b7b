# SPDX-License-Identifier: GPL-3.0-or-later
"""The three forms in which a filter can be given, and the blocks that run each."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from gnuradio import cudsp, gr
from numpy.typing import NDArray


@dataclass
class Fir:
    taps: NDArray[Any]
    rate: float | None = None  # That it was made for.

    @property
    def is_complex(self) -> bool:
        return bool(np.iscomplexobj(self.taps))

    def blocks(self, complex_signal: bool, decimation: int) -> list[gr.basic_block]:
        types = "ccc" if self.is_complex else "ccf" if complex_signal else "fff"
        return [getattr(cudsp, f"fir_filter_{types}")(decimation, self.taps)]


@dataclass
class DirectForm:
    """With the feedback's sign as scipy and MATLAB have it."""

    b: NDArray[Any]
    a: NDArray[Any]

    @property
    def is_complex(self) -> bool:
        return bool(np.iscomplexobj(self.b) or np.iscomplexobj(self.a))

    def blocks(self, complex_signal: bool, decimation: int) -> list[gr.basic_block]:
        types = "ccz" if self.is_complex else "ccd" if complex_signal else "ffd"
        b, a = (taps / self.a[0] for taps in (self.b, self.a))
        block = getattr(cudsp, f"iir_filter_{types}")(b.tolist(), a.tolist(), False)
        return [block, *thinning(complex_signal, decimation)]


@dataclass
class Sections:
    rows: NDArray[np.float64]
    is_complex = False

    def blocks(self, complex_signal: bool, decimation: int) -> list[gr.basic_block]:
        make = cudsp.sos_filter_cc if complex_signal else cudsp.sos_filter_ff
        return [make(self.rows.tolist()), *thinning(complex_signal, decimation)]


Filter = Fir | DirectForm | Sections


def thinning(complex_signal: bool, decimation: int) -> list[gr.basic_block]:
    """Keeps the first of every few samples, as a decimating FIR filter does."""
    return Fir(np.ones(1)).blocks(complex_signal, decimation) if decimation > 1 else []
