# SPDX-License-Identifier: GPL-3.0-or-later
"""Filters that are designed from flags."""

import argparse
from dataclasses import dataclass

import numpy as np
from gnuradio import cudsp, gr

from . import kaiser
from .filters import Filter, Fir, Sections
from .options import count, hertz, number, positive
from .recording import Recording
from .tuning import shifter

# scipy's name for each, with its flag and its edges.
BANDS = {
    "lowpass": ("--low-pass", ("HZ",)),
    "highpass": ("--high-pass", ("HZ",)),
    "bandpass": ("--band-pass", ("LOW", "HIGH")),
    "bandstop": ("--band-stop", ("LOW", "HIGH")),
}


# The options of each family of IIR designs, and of FIR ones.
DETAILS = {
    None: ["transition", "attenuation"],
    "butter": ["order"],
    "bessel": ["order"],
    "cheby1": ["order", "ripple"],
    "cheby2": ["order", "attenuation"],
    "ellip": ["order", "ripple", "attenuation"],
}


@dataclass
class OneSided:
    """A real filter, moved from zero to `middle`."""

    prototype: Fir | Sections
    middle: float
    rate: float
    is_complex = True

    def blocks(self, complex_signal: bool, decimation: int) -> list[gr.basic_block]:
        return [
            *shifter(-self.middle, self.rate),
            *self.prototype.blocks(complex_signal, decimation),
            *shifter(self.middle, self.rate / decimation),
        ]


def add_designs(
    parser: argparse.ArgumentParser, choice: argparse._MutuallyExclusiveGroup
) -> None:
    for band, (flag, edges) in BANDS.items():
        choice.add_argument(flag, dest=band, type=number, nargs=len(edges), metavar=edges)
    add = parser.add_argument_group("details of a design").add_argument
    add(
        "--transition",
        type=positive,
        metavar="HZ",
        help="a FIR filter's, around each edge (default: a fifth of the narrowest band)",
    )
    add("--attenuation", type=positive, metavar="DB", help="default: 80")
    add("--iir", choices=cudsp.design.FAMILIES, type=str.lower, help="instead of FIR")
    add("--order", type=count, help="an IIR filter's (default: 8)")
    add("--ripple", type=positive, metavar="DB", help="an IIR filter's (default: 1)")


def designed(
    given: argparse.Namespace, recording: Recording, complex_signal: bool
) -> Filter | OneSided | None:
    band = next((band for band in BANDS if getattr(given, band)), None)
    check_details(given, band)
    if band is None:
        return None
    flag, edges = BANDS[band][0], getattr(given, band)
    rate = recording.known_rate(flag)
    one_sided = complex_signal and len(edges) == 2
    lowest = -rate / 2 if one_sided else 0
    if np.any(np.diff([lowest, *edges, rate / 2]) <= 0):
        raise ValueError(
            f"{flag} must lie between {hertz(lowest)} and {hertz(rate / 2)}"
            + (", with the lower edge first" if len(edges) == 2 else "")
        )
    if not one_sided:
        return real_design(given, band, edges, rate)
    low, high = edges
    band = "lowpass" if band == "bandpass" else "highpass"
    prototype = real_design(given, band, [(high - low) / 2], rate)
    return OneSided(prototype, (low + high) / 2, rate)


def check_details(given: argparse.Namespace, band: str | None) -> None:
    """Refuses those that would have no effect."""
    usable = ["iir", *DETAILS[given.iir]] if band else []
    for name in ("iir", "transition", "attenuation", "order", "ripple"):
        if getattr(given, name) and name not in usable:
            if not band:
                raise ValueError(f"--{name} needs a band, such as --low-pass")
            flags = ", --".join(DETAILS[given.iir])
            raise ValueError(
                f"a {given.iir or 'FIR'} design takes --{flags}, not --{name}"
            )


def real_design(
    given: argparse.Namespace, band: str, edges: list[float], rate: float
) -> Fir | Sections:
    ripple, attenuation = given.ripple or 1, given.attenuation or 80
    if not ripple < attenuation <= 200:
        raise ValueError("--attenuation must be above --ripple, and at most 200 dB")
    if given.iir:
        details = (rate, ripple, attenuation)
        rows = cudsp.design.classic(
            given.iir, band, given.order or 8, np.squeeze(edges), *details
        )
        return Sections(np.array(rows))
    bounds = [0, *edges, rate / 2]
    bands = list(zip(bounds, bounds[1:], strict=False))
    passbands = bands[0::2] if band in ("lowpass", "bandstop") else bands[1::2]
    narrowest = min(np.diff(bounds))
    transition = given.transition or narrowest / 5
    if transition > 2 * narrowest:
        raise ValueError(f"--transition leaves no band: {hertz(2 * narrowest)} at most")
    return Fir(kaiser.design(passbands, transition, attenuation, rate))
