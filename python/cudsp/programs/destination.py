# SPDX-License-Identifier: GPL-3.0-or-later
"""Writes a filtered signal as a raw, SigMF or WAV recording."""

import argparse
import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from gnuradio import cudsp
from gnuradio.cudsp import cudsp_python
from numpy.typing import NDArray

from .flowgraph import Flowgraph, Port
from .outputs import Outputs
from .wav import WavWriter


@dataclass(frozen=True)
class SampleType:
    sigmf_name: str
    part: str  # numpy's type for I, for Q, or for a real sample.
    converter: str | None = None

    @property
    def parts(self) -> int:
        return 2 if self.sigmf_name.startswith("c") else 1

    def conversion(self) -> list[Port]:
        if not self.converter:
            return []
        full_scale = 2 ** (8 * np.dtype(self.part).itemsize - 1)
        # The first argument, `vector` or `vlen`, makes each sample one item.
        return [getattr(cudsp, self.converter)(True, full_scale)]


TYPES = {
    "cf32": SampleType("cf32_le", "<f4"),
    "cs16": SampleType("ci16_le", "<i2", "complex_to_interleaved_short"),
    "cs8": SampleType("ci8", "i1", "complex_to_interleaved_char"),
    "cu8": SampleType("cu8", "u1", "complex_to_interleaved_uchar"),
    "f32": SampleType("rf32_le", "<f4"),
    "s16": SampleType("ri16_le", "<i2", "float_to_short"),
}
TYPE_OF_DATATYPE = {kind.sigmf_name: name for name, kind in TYPES.items()}
SIGMF_SUFFIXES = (".sigmf-data", ".sigmf-meta")


def add_destination(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "output", help="NAME.wav, NAME.sigmf-meta, a raw file such as NAME.cs16, or -"
    )
    add = parser.add_argument_group("the output (default: by the name)").add_argument
    add("--container", choices=["raw", "sigmf", "wav"], type=str.lower)
    add("--type", choices=TYPES, type=str.lower, help="of the samples; else floats")


class Destination:
    def __init__(self, given: argparse.Namespace, is_complex: bool) -> None:
        """`is_complex` is said of the signal. A real one may be written as complex."""
        self._name = given.output
        suffix = Path(self._name).suffix.lower()
        in_name = cudsp_python._format_in_name(self._name)
        names_container = in_name in ("sigmf", "wav")
        self.container = given.container or (in_name if names_container else "raw")
        datatype = in_name if self.container == "raw" and not names_container else ""
        if suffix == ".w64" or datatype and datatype not in TYPE_OF_DATATYPE:
            raise ValueError(
                f"{self._name} is named for {datatype or 'Wave64'}, which cudsp does "
                f"not write: end it in .wav, .sigmf-meta or one of {', '.join(TYPES)}"
            )
        named = TYPE_OF_DATATYPE.get(datatype)
        chosen = given.type or named or ("cf32" if is_complex else "f32")
        self._type = TYPES[chosen]
        self.is_complex = self._type.parts == 2

        if self.container == "raw" and suffix and not (named or given.type):
            raise ValueError(
                f"cannot tell what to write to {self._name}: end it in .wav, .sigmf-meta "
                "or a type such as .cf32, or give --type"
            )
        if named and named != chosen:
            raise ValueError(f"{self._name} is named for {named}, not for {chosen}")
        if is_complex and not self.is_complex:
            raise ValueError(f"the signal is complex, which {chosen} cannot hold")
        if self.container == "wav" and chosen == "cs8":
            raise ValueError("a WAV file cannot hold cs8: its bytes are cu8")
        if self.container == "sigmf" and self._name == "-":
            raise ValueError("SigMF takes two files, so it cannot go to standard output")

    def open(self, outputs: Outputs, channels: int, rate: float | None) -> None:
        self._channels, self._rate = channels, rate
        if self.container == "sigmf":
            stem = Path(self._name)
            if stem.suffix.lower() in SIGMF_SUFFIXES:
                stem = stem.with_suffix("")
            self._data, self._meta = (outputs.open(f"{stem}{s}") for s in SIGMF_SUFFIXES)
        else:
            self._data = outputs.open(self._name)
        if self.container == "wav":
            if rate is None:
                raise ValueError("a WAV file needs a sample rate: give --rate")
            parts = channels * self._type.parts
            self._wav = WavWriter(self._data, rate, parts, self._type.part)

    def connect(self, graph: Flowgraph, ports: Sequence[Port]) -> None:
        narrow = [graph.chain(port, *self._type.conversion()) for port in ports]
        graph.drain(narrow, (self._type.part, (self._type.parts,)), self._write)

    def finish(self, captures: list[dict[str, Any]]) -> None:
        """`captures` are SigMF's."""
        if self.container == "wav":
            self._wav.finish()
        elif self.container == "sigmf":
            self._meta.write(json.dumps(self._metadata(captures), indent=4).encode())
            self._meta.write(b"\n")

    def _write(self, channels: Sequence[NDArray[Any]]) -> None:
        self._data.write(channels[0] if len(channels) == 1 else np.hstack(channels))

    def _metadata(self, captures: list[dict[str, Any]]) -> dict[str, Any]:
        facts = {
            "core:datatype": self._type.sigmf_name,
            "core:num_channels": self._channels,
            "core:recorder": "gr-cudsp",
            "core:sample_rate": self._rate,
            "core:version": "1.2.0",
        }
        return {
            "global": known(facts),
            "captures": [known(capture) for capture in captures],
            "annotations": [],
        }


def known(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value not in (None, "")}
