# SPDX-License-Identifier: GPL-3.0-or-later
"""A program's input: the source block, and what is known of its signal."""

import argparse
import os
import sys
from collections.abc import Sequence
from typing import Any

from gnuradio import cudsp, gr
from numpy.typing import NDArray

from . import labels
from .options import number, positive


def add_input(parser: argparse.ArgumentParser, iq_option: bool = True) -> None:
    parser.add_argument("input", help="a raw, SigMF or WAV recording, a pipe, or -")
    add = parser.add_argument_group("the input").add_argument
    add("--format", help="cf32, cs16, cs8, cu8, wav, sigmf, ... (default: by the name)")
    add("--rate", type=positive, metavar="HZ", help="the sample rate")
    add("--center", type=number, metavar="HZ", help="the frequency that it was tuned to")
    add("--duration", type=positive, metavar="SECONDS", help="read only so much")
    if iq_option:
        add("--iq", action="store_true", help="take pairs of real channels as I and Q")


class Recording:
    """Serves one flowgraph. `rate` and `center` override what the file says."""

    def __init__(
        self,
        path: str,
        format_name: str | None = None,
        rate: float | None = None,
        center: float | None = None,
        duration: float | None = None,
        iq: bool = False,
    ) -> None:
        self.name = "standard input" if path == "-" else path
        self.source = open_source(path, format_name, "complex" if iq else "")
        self.info = self.source.info()
        self.files = [0] if path == "-" else self.info.files
        self.is_file = path != "-" and os.path.isfile(self.files[0])
        self._is_insisted = bool(format_name)
        is_raw = self.info.container == "raw"
        self.needs_watching = (
            is_raw and not self.is_file and "f32_le" in self.info.datatype
        )
        self._start = b""
        if is_raw and self.is_file:
            self._check_label(labels.first_words(self.info.files[0]))
        self.check_whole()

        self.channels: int = self.info.channels
        self.is_complex: bool = self.info.is_complex
        self.item_size = gr.sizeof_gr_complex if self.is_complex else gr.sizeof_float
        self.rate: float | None = rate or self.info.sample_rate

        tunings = {capture.frequency for capture in self.info.captures} - {None}
        self.is_retuned = center is None and len(tunings) > 1
        self.center = tunings.pop() if center is None and len(tunings) == 1 else center

        self._limit = None
        if duration:
            self._limit = min(round(duration * self.known_rate("--duration")), 1 << 62)
        self.length = least_of(self.info.length, self._limit)

    @classmethod
    def named_by(cls, given: argparse.Namespace) -> "Recording":
        return cls(
            given.input, given.format, given.rate, given.center, given.duration, given.iq
        )

    def known_rate(self, purpose: str) -> float:
        if self.rate is None:
            raise ValueError(f"{purpose} needs the rate of {self.name}: give --rate")
        return self.rate

    def streams(self, graph: gr.top_block) -> list[gr.basic_block]:
        """An output port for each channel, all of which must be connected."""
        ports = [(self.source, channel) for channel in range(self.channels)]
        if self._limit is None:
            return ports
        heads = [cudsp.head(self.item_size, self._limit) for _ in ports]
        for port, head in zip(ports, heads, strict=True):
            graph.connect(port, head)
        return heads

    def position(self) -> int:
        return least_of(self.source.position(), self._limit) or 0

    def check_whole(self) -> None:
        if self.source.flaw():
            sys.exit(1)  # The block has printed it.
        self._check_label(self._start)  # A pipe may have ended before it was judged.

    def watch(self, channels: Sequence[NDArray[Any]]) -> None:
        """Checks a pipe's first floats, which can only be seen as they pass."""
        if room := labels.BYTES_JUDGED - len(self._start):
            self._start += channels[0][:room].tobytes()[:room]
            if len(self._start) == labels.BYTES_JUDGED:
                self._check_label(self._start)

    def _check_label(self, start: bytes) -> None:
        datatype = self.info.datatype
        if objection := labels.objection(start, datatype, self._is_insisted):
            cure = "check --format" if self._is_insisted else "give its --format"
            raise ValueError(f"{self.name}, taken for {datatype}, {objection}: {cure}")


def open_source(path: str, format_name: str | None, output: str = "") -> gr.basic_block:
    """rtl_sdr's bytes and GNU Radio's floats both go by `.bin`, but differ clearly."""
    try:
        return cudsp.file_source(path, format_name or "", output=output)
    except ValueError as error:
        if "does not tell its format" not in str(error):
            raise
    if os.path.isfile(path) and (
        seen := labels.apparent_format(labels.first_words(path))
    ):
        return cudsp.file_source(path, seen, output=output)
    raise ValueError(f"cannot tell the format of {path}: name it with --format")


def least_of(*counts: int | None) -> int | None:
    return min((count for count in counts if count is not None), default=None)
