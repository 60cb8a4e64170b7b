# SPDX-License-Identifier: GPL-3.0-or-later
"""Puts a recording through a shift, a filter and a resampler, each if asked for.

examples:
  cudsp filter in.cu8 out.cf32 --rate 2.4M --shift -250k --low-pass 80k --decimate 10
  cudsp filter in.sigmf-meta out.sigmf-meta --taps channel.fcf --resample 1M
  cudsp filter voice.wav in_the_hall.wav --response hall.wav
"""

import argparse
import math
import sys
from collections.abc import Sequence

import numpy as np
from gnuradio import cudsp

from .captures import moved_captures
from .designs import OneSided, add_designs, designed
from .destination import Destination, add_destination
from .filters import Filter, Fir
from .flowgraph import Flowgraph, Port
from .options import count, hertz, number, positive
from .outputs import Outputs
from .recording import Recording, add_input
from .taps_files import read_sections, read_taps
from .tuning import resampler, shifter


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input(parser)
    add_destination(parser)
    choice = parser.add_argument_group("the filter").add_mutually_exclusive_group()
    add = choice.add_argument
    add("--taps", metavar="FILE", help="gr_filter_design's, .fcf, .npy or plain numbers")
    add("--sections", metavar="FILE", help="rows of b0 b1 b2 a0 a1 a2")
    add("--response", metavar="FILE", help="an impulse response in a sound file")
    add_designs(parser, choice)
    add = parser.add_argument_group("around the filter, in this order").add_argument
    add("--shift", type=number, default=0, metavar="HZ", help="added to each frequency")
    add("--decimate", type=count, default=1, metavar="N", help="keep one output in N")
    add("--resample", type=positive, metavar="HZ", help="to this rate, without aliases")
    add("--gain", type=number, default=0, metavar="DB")


def run(given: argparse.Namespace) -> None:
    recording = Recording.named_by(given)
    filters = chosen_filters(given, recording)
    is_complex = recording.is_complex or bool(given.shift)
    destination = Destination(given, is_complex or any(f.is_complex for f in filters))
    graph = Flowgraph(recording)
    ports = connect_stages(given, recording, filters, destination.is_complex, graph)
    rate = given.resample or recording.rate and recording.rate / given.decimate

    filter_file = given.taps or given.sections or given.response
    with Outputs(recording.files + ([filter_file] if filter_file else [])) as outputs:
        destination.open(outputs, len(ports), rate)
        destination.connect(graph, ports)
        graph.run()
        destination.finish(moved_captures(given, recording))
    print(graph.summary())


def chosen_filters(
    given: argparse.Namespace, recording: Recording
) -> Sequence[Filter | OneSided]:
    """None, one for all channels, or one for each output."""
    filters: Sequence[Filter | OneSided] = []
    if design := designed(given, recording, recording.is_complex or bool(given.shift)):
        filters = [design]
    elif given.taps:
        filters = [read_taps(given.taps)]
    elif given.sections:
        filters = [read_sections(given.sections)]
    elif given.response:
        responses = cudsp.read_response(given.response)
        rate = Recording(given.response, "wav").rate
        filters = [Fir(np.array(one), rate) for one in responses]
    elif given.decimate > 1:
        raise ValueError("--decimate needs a filter against aliases; or use --resample")

    made_for = filters[0].rate if filters and isinstance(filters[0], Fir) else None
    if made_for and recording.rate and not math.isclose(made_for, recording.rate):
        print(
            f"cudsp filter: warning: the filter was made for {hertz(made_for)}, "
            f"and runs at {hertz(recording.rate)}",
            file=sys.stderr,
        )
    return filters


def connect_stages(
    given: argparse.Namespace,
    recording: Recording,
    filters: Sequence[Filter | OneSided],
    is_complex: bool,
    graph: Flowgraph,
) -> list[Port]:
    """Returns a port for each channel of the output."""
    ports = graph.inputs
    if is_complex and not recording.is_complex:
        ports = [graph.chain(port, cudsp.float_to_complex()) for port in ports]
    if given.shift:
        rate = recording.known_rate("--shift")
        if abs(given.shift) > rate:
            raise ValueError(f"--shift is beyond the sample rate, {hertz(rate)}")
        ports = [graph.chain(port, *shifter(given.shift, rate)) for port in ports]
    if filters:
        ports = [
            graph.chain(port, *one.blocks(is_complex, given.decimate))
            for port, one in paired(ports, filters)
        ]
    if given.resample:
        rates = recording.known_rate("--resample") / given.decimate, given.resample
        ports = [graph.chain(port, *resampler(*rates, is_complex)) for port in ports]
    if given.gain:
        if abs(given.gain) > 300:
            raise ValueError("--gain is in decibels, from -300 to 300")
        make = cudsp.multiply_const_cc if is_complex else cudsp.multiply_const_ff
        ports = [graph.chain(port, make(10 ** (given.gain / 20))) for port in ports]
    return ports


def paired(
    ports: Sequence[Port], filters: Sequence[Filter | OneSided]
) -> list[tuple[Port, Filter | OneSided]]:
    if len(ports) == 1 or len(filters) == 1:
        return [(port, one) for port in ports for one in filters]
    if len(ports) != len(filters):
        raise ValueError(
            f"a response of {len(filters)} channels does not fit "
            f"a recording of {len(ports)}"
        )
    return list(zip(ports, filters, strict=True))
