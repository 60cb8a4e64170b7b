# SPDX-License-Identifier: GPL-3.0-or-later
"""Receives every FM broadcast station in a recording at once, to one WAV file each.

examples:
  cudsp fm band.cs16 --rate 20M --center 98M -o stations
  rtl_sdr -f 98M -s 2.4M - |
      cudsp fm - --format cu8 --rate 2.4M --center 98M --stations 98.3M -o - | aplay
"""

import argparse
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from gnuradio import cudsp, gr
from numpy.typing import NDArray

from . import kaiser, survey
from .band import MOST_CHANNELS, Band
from .flowgraph import Flowgraph, Port
from .options import count, number
from .outputs import STANDARD_OUTPUT, Outputs
from .recording import Recording, add_input
from .wav import WavWriter

FULL_SCALE = 100e3  # Of deviation. Stations keep to 75 kHz, or nearly.
AUDIO_EDGE, PILOT, ATTENUATION = 15e3, 19e3, 60
WRITING_THREADS = 4
# Samples. A Python sink pays for each port in each call, so its calls should be long.
AUDIO_QUEUE = 1 << 18


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input(parser, iq_option=False)
    parser.set_defaults(iq=True)
    add = parser.add_argument_group("the stations").add_argument
    add(
        "--stations",
        type=frequency_list,
        metavar="LIST",
        help="such as 88.1M,91.5M or 88.1M:107.9M:200k (default: all that are found)",
    )
    add(
        "--raster",
        type=count,
        default="100k",
        metavar="HZ",
        help="stations are at its multiples (default: %(default)s)",
    )
    add(
        "--min-snr",
        type=number,
        default=8,
        metavar="DB",
        help="of a station to be found (default: %(default)s)",
    )
    add = parser.add_argument_group("the audio").add_argument
    add(
        "-o",
        "--output",
        default="stations",
        metavar="FOLDER",
        help="or - for one station (default: %(default)s)",
    )
    add("--audio-rate", type=count, default="48k", metavar="HZ", help="default: 48k")
    add(
        "--deemphasis",
        type=number,
        default="75u",
        metavar="SECONDS",
        help="75u as in the Americas (default), 50u as elsewhere, or 0",
    )


def frequency_list(text: str) -> list[int]:
    frequencies: set[int] = set()
    for item in text.split(","):
        match [round(number(part)) for part in item.split(":")]:
            case [frequency]:
                frequencies.add(frequency)
            case [first, last, step] if 0 <= last - first < step * MOST_CHANNELS:
                frequencies.update(range(first, last + 1, step))
            case _:
                raise argparse.ArgumentTypeError(f"{item!r} is not FIRST:LAST:STEP")
    return sorted(frequencies)


def run(given: argparse.Namespace) -> None:
    if not 8000 <= given.audio_rate <= 192_000:
        raise ValueError("--audio-rate must be from 8k to 192k")
    if not 0 <= given.deemphasis <= 1e-3:
        raise ValueError("--deemphasis is in seconds, such as 50u")
    if given.min_snr > 100:
        raise ValueError("--min-snr is in decibels, up to 100")
    recording = Recording.named_by(given)
    if recording.channels != 1:
        raise ValueError(f"{recording.name} has {recording.channels} channels, not one")
    if recording.is_retuned:
        raise ValueError(f"{recording.name} changes its frequency: give one as --center")
    rate = recording.known_rate("reception")
    band = Band(rate, recording.center or 0, given.raster, given.audio_rate)
    stations = given.stations or found_stations(given, recording, band)
    for station in stations:
        band.check(station)

    graph = Flowgraph(recording)
    ports = connect_receivers(given, band, stations, graph)
    with Outputs(recording.files) as outputs:
        names = file_names(given.output, stations, bool(recording.center), outputs)
        files = [outputs.open(name) for name in names]
        record(graph, ports, [WavWriter(f, given.audio_rate, 1, "<i2") for f in files])
    print(*(file.name for file in files), graph.summary(), sep="\n")


def found_stations(
    given: argparse.Namespace, recording: Recording, band: Band
) -> list[int]:
    if not recording.is_file:
        raise ValueError("a pipe cannot be searched for stations: give --stations")
    seconds = min(given.duration or survey.SECONDS, survey.SECONDS)
    start = Recording(given.input, given.format, given.rate, duration=seconds, iq=True)
    if stations := survey.find_stations(start, band, given.min_snr):
        return stations
    raise ValueError(
        f"found no station in {recording.name}: check --format, --rate and --center, "
        "or lower --min-snr"
    )


def connect_receivers(
    given: argparse.Namespace, band: Band, stations: list[int], graph: Flowgraph
) -> list[Port]:
    """Returns a port for each station's audio. Each block works on all of them."""
    width, audio_rate = len(stations), given.audio_rate
    up, down = (audio_rate / band.channel_rate).as_integer_ratio()
    passes, stops = min(AUDIO_EDGE, 0.4 * audio_rate), min(PILOT, audio_rate / 2)
    taps = up * kaiser.low_pass(passes, stops, ATTENUATION, down * audio_rate)
    tau = given.deemphasis
    streams = cudsp.vector_to_streams(gr.sizeof_short, width)
    graph.chain(
        graph.inputs[0],
        *band.splitter(stations),
        band.demodulator(width, FULL_SCALE),
        cudsp.vector_fir_filter_fff(down, taps, width, up),
        *([cudsp.fm_deemph(audio_rate, tau, width)] if tau else []),
        cudsp.float_to_short(width, 32768),
        streams,
    )
    if width > 1:  # One station may be heard live, and must not lag.
        for index in range(width):
            streams.set_min_output_buffer(index, AUDIO_QUEUE)
    return [(streams, index) for index in range(width)]


def file_names(
    folder: str, stations: list[int], is_tuned: bool, outputs: Outputs
) -> list[str]:
    """Without a known centre, frequencies are offsets, and have a sign."""
    if folder == STANDARD_OUTPUT:
        if len(stations) > 1:
            raise ValueError("standard output takes one station: name it with --stations")
        return [folder]
    outputs.make_folder(Path(folder))
    sign = "" if is_tuned else "+"
    return [str(Path(folder, f"fm_{one / 1e6:{sign}.3f}MHz.wav")) for one in stations]


def record(graph: Flowgraph, ports: list[Port], writers: list[WavWriter]) -> None:
    """Runs the graph. One thread could not write as fast as a GPU receives."""
    pool = ThreadPoolExecutor(WRITING_THREADS)

    def write(audio: Sequence[NDArray[np.int16]]) -> None:
        def write_share(first: int) -> None:
            for index in range(first, len(writers), WRITING_THREADS):
                writers[index].write(audio[index])

        list(pool.map(write_share, range(WRITING_THREADS)))

    graph.drain(ports, np.int16, write)
    graph.run()
    for writer in writers:
        writer.finish()
