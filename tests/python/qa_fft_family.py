# SPDX-License-Identifier: GPL-3.0-or-later
"""The FFT blocks in flowgraphs, beside the stock block and the exact answer."""

import itertools

import harness
import numpy as np
from gnuradio import cudsp, fft
from harness import noise, run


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


if __name__ == "__main__":
    harness.main()
