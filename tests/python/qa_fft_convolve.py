# SPDX-License-Identifier: GPL-3.0-or-later
"""Convolution of whole frames in flowgraphs, beside scipy."""

import itertools

import harness
import numpy as np
from gnuradio import blocks, cudsp, gr
from harness import noise
from scipy import signal

TYPES = {
    "ff": "f4",
    "cc": "c8",
    "dd": "f8",
    "zz": "c16",
    "bb": "u1",
    "ss": "i2",
    "ii": "i4",
}


def convolved(items, block):
    """Each item's results, in their shape."""
    shape = (block.outputs(), *block.output_shape())
    output = harness.run_large(
        items, block, vlen=items[0].size, out_vlen=int(np.prod(shape))
    )
    return output.reshape(-1, *shape)


class FftConvolve(harness.TestCase):
    def random(self, shape, kind):
        if np.dtype(kind).kind in "ui":
            return self.rng.integers(0, 3, shape).astype(kind)
        letter = "c" if np.dtype(kind).kind == "c" else "f"
        return noise(self.rng, np.prod(shape), letter).reshape(shape).astype(kind)

    def test_every_type_matches_scipy(self):
        shapes = [((3000,), (64,)), ((90, 70), (4, 7)), ((12, 20, 9), (3, 2, 5))]
        for (types, kind), (shape, kernel_shape), mode in itertools.product(
            TYPES.items(), shapes, ["full", "same"]
        ):
            with self.subTest(types=types, shape=shape, mode=mode):
                items, kernel = (
                    self.random((3, *shape), kind),
                    self.random(kernel_shape, kind),
                )
                output = convolved(
                    items, getattr(cudsp, f"fft_convolve_{types}")(shape, kernel, mode)
                )
                exact = np.array(
                    [
                        signal.fftconvolve(harness.wide(x), harness.wide(kernel), mode)
                        for x in items
                    ]
                )
                if np.dtype(kind).kind in "ui":
                    np.testing.assert_array_equal(output[:, 0], exact.round())
                else:
                    self.assert_close(
                        output[:, 0], exact, -280 if types in ("dd", "zz") else -120
                    )

    def test_batches(self):
        items, kernels = self.random((5, 3, 40), "c8"), self.random((3, 9), "c8")
        every = signal.fftconvolve(
            harness.wide(items[:, :, None]), harness.wide(kernels[None, None]), axes=-1
        )
        for block, given, exact in [
            (cudsp.fft_convolve_cc(40, kernels[0], frames=3), items, every[:, :, 0]),
            (cudsp.fft_convolve_cc(40, kernels), items[:, 0].copy(), every[:, 0]),
            (
                cudsp.fft_convolve_cc(40, kernels, frames=3, paired=True),
                items,
                every[:, range(3), range(3)],
            ),
            (cudsp.fft_convolve_cc(40, kernels, frames=3), items, every),
        ]:
            self.assert_close(convolved(given, block).ravel(), exact.ravel())

    def test_kernels_on_a_second_input(self):
        frames, kernels = self.random((300, 6, 50), "f4"), self.random((300, 2, 5), "f4")
        block = cudsp.fft_convolve_ff((6, 50), kernel_shape=(2, 5))
        graph, sink = gr.top_block(), blocks.vector_sink_f(7 * 54)
        graph.connect(harness.source_of(frames.ravel(), 300), block, sink)
        graph.connect(harness.source_of(kernels.ravel(), 10), (block, 1))
        graph.run()
        exact = signal.fftconvolve(
            harness.wide(frames), harness.wide(kernels), axes=(1, 2)
        )
        self.assert_close(sink.data(), exact.ravel())
        with self.assertRaisesRegex(ValueError, "second input"):
            block.set_kernel(kernels[0])

    def test_a_live_kernel(self):
        block = cudsp.fft_convolve_ff(1, [2])
        exchange, ones = self.start_held("f", block), np.ones(2, np.float32)
        np.testing.assert_allclose(exchange(ones), 2, rtol=1e-6)
        block.set_kernel([3])
        with self.assertRaisesRegex(ValueError, "not 2"):
            block.set_kernel([1, 2])
        np.testing.assert_allclose(exchange(ones), 3, rtol=1e-6)

    def test_a_shape_that_does_not_match_the_item(self):
        with self.assertRaisesRegex(
            ValueError, "itemsize mismatch.*400.*fft_convolve_ff.*480"
        ):
            gr.top_block().connect(
                blocks.null_source(400), cudsp.fft_convolve_ff((10, 12), [[1]])
            )


if __name__ == "__main__":
    harness.main()
