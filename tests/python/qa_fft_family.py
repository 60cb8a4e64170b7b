# SPDX-License-Identifier: GPL-3.0-or-later
"""The FFT blocks in flowgraphs, beside the stock block and the exact answer."""

import itertools

import harness
import numpy as np
from gnuradio import blocks, cudsp, fft
from harness import noise, run


class Fft(harness.TestCase):
    def test_matches_stock(self):
        for letter, size, forward, shift, windowed in itertools.product(
            "cf", [1, 5, 8, 1009], *[[True, False]] * 3
        ):
            window = noise(self.rng, size * windowed, "f")
            samples = noise(self.rng, 21 * size, letter)
            block = getattr(cudsp, f"fft_v{letter}c")(size, forward, window, shift)
            # Stock's fft_vfc is wrong for an odd inverse shift, so fft_vcc stands in.
            stock = run(
                samples.astype("c8"), fft.fft_vcc(size, forward, window, shift), vlen=size
            )
            self.assert_close(run(samples, block, vlen=size, out="c"), stock)

    def test_large_sizes(self):
        for size, kind in [
            (2**24 if harness.TARGET == "gpu" else 2**17, "c16"),
            (100_003, "c8"),
        ]:
            samples, window = noise(self.rng, size, "c").astype(kind), np.hanning(size)
            make, limit = (
                (cudsp.fft_vzz, -290) if kind == "c16" else (cudsp.fft_vcc, -120)
            )
            output = harness.run_large(
                samples, make(size, True, window.tolist(), True), vlen=size
            )
            self.assert_close(
                output, np.fft.fftshift(np.fft.fft(samples * window)), limit
            )

    def test_half_spectra_and_back(self):
        for size in [1, 64, 1001]:
            samples = noise(self.rng, 500 * size, "f")
            bins = harness.run_large(
                samples, cudsp.rfft_vfc(size), vlen=size, out="c8", out_vlen=size // 2 + 1
            )
            self.assert_close(bins, np.fft.rfft(samples.reshape(-1, size)).ravel())
            back = run(
                samples,
                cudsp.rfft_vfc(size),
                cudsp.irfft_vcf(size, [1 / size] * size),
                vlen=size,
            )
            self.assert_close(back, samples)

    def test_a_live_window(self):
        for size in [8, 6]:
            block, ones = cudsp.fft_vcc(size, True, []), np.ones(size, np.complex64)
            source, sink = harness.HeldSource("c"), blocks.vector_sink_c(size)
            self.start(source, blocks.stream_to_vector(8, size), block, sink)
            for turn in range(1, 4):
                self.assertTrue(block.set_window([turn] * size))
                source.feed(ones)
                harness.wait_until(
                    lambda sink=sink, turn=turn: sink.nitems_read(0) == turn
                )
            np.testing.assert_allclose(
                sink.data()[::size], [size, 2 * size, 3 * size], rtol=1e-6
            )

    def test_keywords_and_setters(self):
        block = cudsp.fft_vcc(fft_size=4, forward=True, window=[], nthreads=2)
        self.assertEqual((block.backend(), block.nthreads()), (harness.BACKEND, 2))
        ones = np.ones(4, np.complex64)
        self.assertEqual(list(run(ones, block, vlen=4)), [4, 0, 0, 0])
        self.assertTrue(block.set_window([2, 0, 0, 0]))
        self.assertEqual(list(run(ones, block, vlen=4)), [2, 2, 2, 2])


if __name__ == "__main__":
    harness.main()
