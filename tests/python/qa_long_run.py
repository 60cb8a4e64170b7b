# SPDX-License-Identifier: GPL-3.0-or-later
"""Accuracy holds past 2^32 samples."""

import harness
import numpy as np
from gnuradio import blocks, cudsp, gr
from harness import wide
from scipy import signal

PERIOD = 100_000
COUNT = (2**32 // PERIOD + 5) * PERIOD


class LongRun(harness.TestCase):
    def test_the_last_period_is_right(self):
        samples = harness.noise(self.rng, PERIOD, "c")
        taps = harness.noise(self.rng, 20001, "f")

        def steady(input, taps, up=1, down=1):
            """The last period of a periodic signal's output."""
            stuffed = np.zeros(2 * PERIOD * up, complex)
            stuffed[::up] = np.tile(input, 2)
            return signal.fftconvolve(stuffed, wide(taps))[
                PERIOD * up : 2 * PERIOD * up : down
            ]

        # The oscillator repeats with the period too.
        oscillator = np.exp(-2j * np.pi * 0.455 * (np.arange(PERIOD) + 240))
        cases = [
            (cudsp.convolver_ccf(taps), steady(samples, taps)),
            (cudsp.fir_filter_ccf(8, taps[:256]), steady(samples, taps[:256], 1, 8)),
            (
                cudsp.freq_xlating_fir_filter_ccf(20, taps[:481], 9.1e6, 20e6),
                steady(samples * oscillator, taps[:481], 1, 20),
            ),
            (
                cudsp.rational_resampler_ccf(3, 2, taps[:99]),
                steady(samples, taps[:99], 3, 2),
            ),
        ]
        graph = gr.top_block()
        source = blocks.vector_source_c(samples.tolist(), True, PERIOD)
        stream = blocks.vector_to_stream(8, PERIOD)
        graph.connect(source, blocks.head(8 * PERIOD, COUNT // PERIOD), stream)
        sinks = [blocks.vector_sink_c() for _ in cases]
        for (block, expected), sink in zip(cases, sinks, strict=True):
            skipped = (COUNT // PERIOD - 2) * len(expected)
            graph.connect(stream, block, blocks.skiphead(8, skipped), sink)
        graph.run()
        for (block, expected), sink in zip(cases, sinks, strict=True):
            with self.subTest(block.name()):
                self.assert_close(sink.data()[-len(expected) :], expected)


if __name__ == "__main__":
    harness.main()
