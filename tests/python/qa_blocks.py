# SPDX-License-Identifier: GPL-3.0-or-later
"""The FFT and IIR blocks in flowgraphs, beside the stock block and the exact answer."""

import itertools

import harness
import numpy as np
from gnuradio import cudsp, fft, filter
from harness import noise, run
from scipy import signal


class Fft(harness.TestCase):
    def test_matches_stock(self):
        for size, forward, shift, windowed in itertools.product(
            [1, 5, 8, 1009], *[[True, False]] * 3
        ):
            window = noise(self.rng, size * windowed, "f")
            samples = noise(self.rng, 21 * size, "c")
            ours, stock = (
                run(samples, module.fft_vcc(size, forward, window, shift), vlen=size)
                for module in (cudsp, fft)
            )
            self.assert_close(ours, stock)

    def test_keywords_and_setters(self):
        block = cudsp.fft_vcc(fft_size=4, forward=True, window=[], nthreads=2)
        self.assertEqual((block.backend(), block.nthreads()), (harness.BACKEND, 2))
        ones = np.ones(4, np.complex64)
        self.assertEqual(list(run(ones, block, vlen=4)), [4, 0, 0, 0])
        self.assertTrue(block.set_window([2, 0, 0, 0]))
        self.assertEqual(list(run(ones, block, vlen=4)), [2, 2, 2, 2])


class Iir(harness.TestCase):
    def test_is_as_accurate_as_stock(self):
        # Stock's own rounding shows in the last design.
        for (name, letter), design in itertools.product(
            [("iir_filter_ffd", "f"), ("iir_filter_ccd", "c")],
            [(2, 0.1), (4, 0.02), (5, 48 / 8000, "high"), (8, 0.01)],
        ):
            b, a = signal.butter(*design)
            samples = noise(self.rng, 50000, letter)
            exact = signal.lfilter(b.astype(np.longdouble), a, samples)
            stock = run(samples, getattr(filter, name)(b, a, False))
            ours = run(samples, getattr(cudsp, name)(b, a, False))
            self.assert_close(ours, exact, harness.error_db(stock, exact) + 3)

    def test_the_feedback_conventions(self):
        impulse = np.array([1, 0, 0], np.float32)
        for arguments, expected in [
            (([1], [1, 0.5]), [1, 0.5, 0.25]),
            (([1], [1, 0.5], False), [1, -0.5, 0.25]),
            (([1], [2, 0.5]), [1, 0.5, 0.25]),
            (([1], [1, 1]), [1, 1, 1]),
            (([1, 2], []), [1, 2, 0]),
            (([], []), [0, 0, 0]),
        ]:
            output = run(impulse, cudsp.iir_filter_ffd(*arguments))
            np.testing.assert_allclose(output, expected, rtol=1e-7)

    def test_any_length(self):
        for count in [1, 8191, 8192, 8193, 100003]:
            block = cudsp.iir_filter_ffd([0.01], [1, -0.99], False)
            output = run(np.ones(count, np.float32), block)
            self.assert_close(output, 1 - 0.99 ** np.arange(1, count + 1), -140)

    def test_only_other_taps_clear_the_state(self):
        block = cudsp.iir_filter_ffd([1], [1, 1])
        exchange, ones = self.start_held("f", block), np.ones(2, np.float32)
        self.assertEqual(list(exchange(ones)), [1, 2])
        block.set_taps([1], [1, 1])
        self.assertEqual(list(exchange(ones)), [3, 4])
        block.set_taps([2], [1, 1])
        self.assertEqual(list(exchange(ones)), [2, 4])


if __name__ == "__main__":
    harness.main()
