# SPDX-License-Identifier: GPL-3.0-or-later
"""The demonstration's flowgraph, from our blocks or from the stock ones."""

import tempfile
import time
from types import ModuleType

import numpy as np
from gnuradio import blocks, gr
from gnuradio.fft import window
from gnuradio.filter import firdes
from numpy.typing import NDArray

FFT_SIZE = 1024
WINDOW = np.array(window.blackmanharris(FFT_SIZE))
LOW_PASS = firdes.low_pass(1, 1, 0.35, 0.004, window.WIN_BLACKMAN_HARRIS)
DC_NOTCH = ([1, -1], [1, -0.999])


def connect(
    graph: gr.top_block,
    source: gr.basic_block,
    sink: gr.basic_block,
    filters: ModuleType,
    transforms: ModuleType,
) -> None:
    """The blocks are the same either way: only the modules they come from differ."""
    graph.connect(
        source,
        filters.fft_filter_ccf(1, LOW_PASS),
        filters.iir_filter_ccd(*DC_NOTCH, False),
        blocks.stream_to_vector(gr.sizeof_gr_complex, FFT_SIZE),
        transforms.fft_vcc(FFT_SIZE, True, WINDOW, True),
        sink,
    )


def source_of(samples: NDArray[np.complex64], repeat: bool) -> gr.basic_block:
    with tempfile.NamedTemporaryFile() as file:
        samples.tofile(file.name)
        return blocks.file_source(gr.sizeof_gr_complex, file.name, repeat)


def mean_spectrum(
    samples: NDArray[np.complex64], filters: ModuleType, transforms: ModuleType
) -> NDArray[np.float64]:
    """The power in each bin, where a tone at full scale has 1."""
    frames = len(samples) // FFT_SIZE
    # Stock's filter keeps the end of a stream to itself, unless more follows.
    padded = np.pad(samples, (0, 4 * len(LOW_PASS)))
    with tempfile.NamedTemporaryFile() as file:
        graph = gr.top_block()
        sink = blocks.file_sink(gr.sizeof_gr_complex * FFT_SIZE, file.name)
        connect(graph, source_of(padded, False), sink, filters, transforms)
        graph.run()
        sink.close()
        bins = np.fromfile(file.name, np.complex64, frames * FFT_SIZE)
    amplitudes = np.abs(bins.reshape(frames, FFT_SIZE)) / WINDOW.sum()
    return np.asarray(np.mean(amplitudes**2, axis=0, dtype=np.float64))


def measure_rate(
    samples: NDArray[np.complex64], filters: ModuleType, transforms: ModuleType
) -> float:
    """Samples a second, with the signal repeated from a file."""
    graph, sink = gr.top_block(), blocks.null_sink(gr.sizeof_gr_complex * FFT_SIZE)
    connect(graph, source_of(samples, True), sink, filters, transforms)
    graph.start()
    time.sleep(0.2)
    start, first = time.perf_counter(), sink.nitems_read(0)
    time.sleep(1)
    rate = (sink.nitems_read(0) - first) * FFT_SIZE / (time.perf_counter() - start)
    graph.stop()
    graph.wait()
    return float(rate)
