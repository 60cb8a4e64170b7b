# SPDX-License-Identifier: GPL-3.0-or-later
"""A flowgraph from a recording to Python functions, which ends well whatever happens."""

import sys
import threading
import time
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import numpy as np
from gnuradio import gr
from numpy.typing import DTypeLike, NDArray

from .recording import Recording

Port: TypeAlias = "gr.basic_block | tuple[gr.basic_block, int]"
Consumer = Callable[[Sequence[NDArray[Any]]], None]

PROGRESS_SECONDS = 0.2
# A sink can be stuck in a write to a pipe that nobody reads.
STOPPING_SECONDS = 5


class Sink(gr.sync_block):
    """Keeps its consumer's exception, with which GNU Radio would hang."""

    def __init__(self, ports: int, item: DTypeLike, consume: Consumer) -> None:
        super().__init__("sink", [np.dtype(item)] * ports, None)
        self._consume = consume
        self.error: Exception | None = None

    def work(self, inputs: Sequence[NDArray[Any]], _: object) -> int:
        try:
            self._consume(inputs)
        except Exception as error:
            self.error = error
            return int(gr.WORK_DONE)
        return len(inputs[0])


class Flowgraph:
    def __init__(self, recording: Recording) -> None:
        self._recording = recording
        self._graph = gr.top_block()
        self._sinks: list[Sink] = []
        self._ended = threading.Event()
        self._seconds = 0.0
        self.inputs: list[Port] = recording.streams(self._graph)
        if recording.needs_watching:
            item = np.complex64 if recording.is_complex else np.float32
            self.drain(self.inputs[:1], item, recording.watch)

    def chain(self, port: Port, *blocks: Port) -> Port:
        """Connects them in a row, and returns the last."""
        if blocks:
            self._graph.connect(port, *blocks)
        return (port, *blocks)[-1]

    def drain(self, ports: Sequence[Port], item: DTypeLike, consume: Consumer) -> None:
        """`consume` will get an array of items from each port, all of one length."""
        sink = Sink(len(ports), item, consume)
        self._sinks.append(sink)
        for index, port in enumerate(ports):
            self.chain(port, (sink, index))

    def run(self) -> None:
        """Returns only if the whole recording has gone through."""
        self._graph.start()
        try:
            threading.Thread(target=self._wait, daemon=True).start()
            self._watch()
        finally:
            show_progress("")
            self._graph.stop()
            self._ended.wait(STOPPING_SECONDS)
        self._recording.check_whole()
        if not self._recording.position():
            raise ValueError(f"{self._recording.name} holds no samples")

    def summary(self) -> str:
        done, rate = self._recording.position(), self._recording.rate
        speed = done / self._seconds
        pace = f", {speed / rate:,.1f} times real time" if rate else ""
        return f"{done:,} samples in {self._seconds:.3f} s: {speed / 1e6:,.1f} MS/s{pace}"

    def _wait(self) -> None:
        self._graph.wait()
        self._ended.set()

    def _watch(self) -> None:
        start, length = time.perf_counter(), self._recording.length
        while True:
            ended = self._ended.wait(PROGRESS_SECONDS)
            self._seconds = time.perf_counter() - start
            for sink in self._sinks:
                if sink.error:
                    raise sink.error
            if ended:
                return
            share = f"{self._recording.position() / length:4.0%}  " if length else ""
            show_progress(share + self.summary())


def show_progress(text: str) -> None:
    if sys.stderr.isatty():
        print(f"\r{text}\x1b[K", end="", file=sys.stderr, flush=True)
