# SPDX-License-Identifier: GPL-3.0-or-later
"""The arbitrary resamplers with automatic taps, as in gnuradio.filter.pfb."""

from collections.abc import Sequence
from functools import partial

from gnuradio import gr
from gnuradio.filter import pfb as stock

from . import cudsp_python


def _arb_resampler(
    types: str,
    rate: float,
    taps: Sequence[complex] | None = None,
    flt_size: int = 32,
    atten: float = 100,
    *,
    backend: str = "",
    device: int = -1,
) -> gr.basic_block:
    if taps is None or len(taps) == 0:
        if not rate > 0:
            raise ValueError(f"arb_resampler_{types}: rate must be above 0, not {rate}")
        taps = getattr(stock, f"arb_resampler_{types}").create_taps(rate, flt_size, atten)
    block = getattr(cudsp_python, f"pfb_arb_resampler_{types}")
    return block(rate, taps, flt_size, backend=backend, device=device)


arb_resampler_ccc = partial(_arb_resampler, "ccc")
arb_resampler_ccf = partial(_arb_resampler, "ccf")
arb_resampler_fff = partial(_arb_resampler, "fff")
