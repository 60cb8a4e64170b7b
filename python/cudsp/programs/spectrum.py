# SPDX-License-Identifier: GPL-3.0-or-later
"""Measures a recording's spectrum and waterfall, as a picture or as numbers.

examples:
  cudsp spectrum capture.cu8 --rate 2.4M --center 433.92M -o capture.png
  cudsp spectrum in.sigmf-meta --size 65536 -o spectrum.csv --waterfall rows.npy
"""

import argparse
import os
from collections.abc import Callable
from pathlib import Path

import numpy as np
from gnuradio import blocks, cudsp
from gnuradio.fft import window

from .flowgraph import Flowgraph, Port
from .options import count, number, whole
from .outputs import STANDARD_OUTPUT, Outputs
from .recording import Recording, add_input
from .spectra import Spectra
from .waterfall import Waterfall

Form = Callable[[Spectra], bytes]

WINDOWS = {
    "hann": window.hann,
    "hamming": window.hamming,
    "blackman-harris": window.blackman_harris,
    "flat-top": window.flattop,
    "rectangular": window.rectangular,
}
SPECTRUM_FORMS: dict[str, Form] = {
    ".png": Spectra.picture,
    ".csv": Spectra.spectrum_csv,
    ".npy": Spectra.spectrum_npy,
}
WATERFALL_FORMS: dict[str, Form] = {
    ".csv": Spectra.waterfall_csv,
    ".npy": Spectra.waterfall_npy,
}
# The block drops an unfinished average, so each is a small part of the recording.
LEAST_AVERAGES = 2048


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input(parser)
    add = parser.add_argument_group("the outputs, each as often as wanted").add_argument
    add(
        "-o",
        "--output",
        action="append",
        default=[],
        metavar="FILE",
        help="a picture (.png; default: spectrum.png), or the spectrum (.npy, .csv, -)",
    )
    add(
        "--waterfall",
        action="append",
        default=[],
        metavar="FILE",
        help="the waterfall's numbers (.npy, .csv, -)",
    )
    add = parser.add_argument_group("the measurement").add_argument
    add("--size", type=count, default=4096, help="of the FFT (default: 4096)")
    add("--window", choices=WINDOWS, type=str.lower, default="hann", help="default: hann")
    add("--overlap", type=number, default=0.5, help="a share of the size (default: 0.5)")
    add(
        "--rows", type=count, default=512, help="of the waterfall, at most (default: 512)"
    )
    add("--channel", type=whole, default=0, help="of the recording, from 0")
    add("--peak-hold", action="store_true", help="the highest levels, not the means")
    add("--density", action="store_true", help="power per hertz, not per bin")


def run(given: argparse.Namespace) -> None:
    if not 4 <= given.size <= cudsp.LARGEST_FFT:
        raise ValueError(
            f"--size must be from 4 to {cudsp.LARGEST_FFT}, not {given.size}"
        )
    if given.rows < 2:
        raise ValueError("--rows must be at least 2")
    if not 0 <= given.overlap < 1:
        raise ValueError(f"--overlap must be from 0 to under 1, not {given.overlap:g}")
    names = given.output or ([] if given.waterfall else ["spectrum.png"])
    wanted = [(name, form_of(name, SPECTRUM_FORMS)) for name in names]
    wanted += [(name, form_of(name, WATERFALL_FORMS)) for name in given.waterfall]

    recording = Recording.named_by(given)
    if given.center:
        recording.known_rate("--center")
    graph = Flowgraph(recording)
    with Outputs(recording.files) as outputs:
        files = [(outputs.open(name), form) for name, form in wanted]
        spectra = measure(given, recording, graph)
        for file, form in files:
            file.write(form(spectra))
    unit = "s" if spectra.has_rate else "samples"
    print(f"{len(spectra.rows)} rows of {spectra.row_time:.9g} {unit}")
    print(graph.summary())


def form_of(name: str, forms: dict[str, Form]) -> Form:
    suffix = ".csv" if name == STANDARD_OUTPUT else Path(name).suffix.lower()
    if suffix not in forms:
        raise ValueError(f"{name} must end in one of {', '.join(forms)}")
    return forms[suffix]


def measure(given: argparse.Namespace, recording: Recording, graph: Flowgraph) -> Spectra:
    size, rate = given.size, recording.rate or 1
    overlap = int(given.overlap * size)
    hop = size - overlap
    averages = max((recording.length or 0) // hop // max(LEAST_AVERAGES, given.rows), 1)
    make = cudsp.power_spectrum_cf if recording.is_complex else cudsp.power_spectrum_ff
    block = make(
        size,
        WINDOWS[given.window](size + 1)[:-1],  # Periodic, as a spectrum wants it.
        averages=averages,
        overlap=overlap,
        peak_hold=given.peak_hold,
        samp_rate=recording.known_rate("--density") if given.density else 0,
    )
    if recording.is_complex:
        offsets = np.fft.fftshift(np.fft.fftfreq(size, 1 / rate))
    else:
        offsets = np.fft.rfftfreq(size, 1 / rate)

    waterfall = Waterfall(given.rows, len(offsets), given.peak_hold)
    port = graph.chain(only_channel(given.channel, recording, graph), block)
    graph.drain([port], (np.float32, len(offsets)), waterfall.add)
    graph.run()
    if not waterfall.spectra:
        raise ValueError(f"{recording.name} holds fewer samples than --size, {size}")
    if not np.all(np.isfinite(overall := waterfall.overall())):
        raise ValueError(f"{recording.name} holds values that are huge or not finite")

    center = recording.center if recording.rate else None
    return Spectra(
        title=os.fsencode(Path(recording.name).name).decode(errors="replace"),
        frequencies=np.add(offsets, center or 0),
        overall=overall,
        rows=waterfall.rows(),
        row_time=waterfall.spectra_per_row * averages * hop / rate,
        total_time=waterfall.spectra * averages * hop / rate,
        has_rate=bool(recording.rate),
        level_unit="dBFS/Hz" if given.density else "dBFS",
    )


def only_channel(channel: int, recording: Recording, graph: Flowgraph) -> Port:
    if channel >= recording.channels:
        raise ValueError(f"--channel must be from 0 to {recording.channels - 1}")
    for other, port in enumerate(graph.inputs):
        if other != channel:
            graph.chain(port, blocks.null_sink(recording.item_size))
    return graph.inputs[channel]
