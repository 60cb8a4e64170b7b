# SPDX-License-Identifier: GPL-3.0-or-later
"""Users' blocks in Python and C++, and the statistics that every block keeps."""

import ctypes
import gc
import importlib.util
import subprocess
import unittest
import weakref
from pathlib import Path

import harness
import numpy as np
from gnuradio import blocks, cudsp, gr
from harness import noise, run, run_large

EXAMPLES = Path(__file__).parents[2] / "examples/own_blocks"
ON_CUDA = harness.TARGET == "gpu"


def needs(package):
    found = ON_CUDA and importlib.util.find_spec(package)
    return unittest.skipUnless(found, f"it needs a GPU and {package}")


def copy(to, source):
    """All of an array's bytes, on the GPU by CUDA's default stream."""
    if isinstance(to, np.ndarray):
        to.view(np.uint8).flat = source.view(np.uint8).flat
        return
    start, end = (one.__cuda_array_interface__["data"][0] for one in (source, to))
    size = int(np.prod(to.shape)) * to.dtype.itemsize
    arguments = map(ctypes.c_size_t, (end, start, size, 0))
    assert ctypes.CDLL("libcuda.so.1").cuMemcpyDtoDAsync_v2(*arguments) == 0


class Block(cudsp.sync_block):
    def __init__(self, work, in_sig, out_sig, **rates):
        super().__init__("own", in_sig, out_sig, **rates)
        self.does = work

    def work(self, inputs, outputs):
        return self.does(*outputs, *inputs)


class InPython(harness.TestCase):
    def test_between_our_blocks_nothing_crosses_the_bus(self):
        x = noise(self.rng, 20_000_000, "f")
        own = Block(copy, [np.float32], [np.float32])
        y = run_large(x, cudsp.add_const_ff(1), own, cudsp.multiply_const_ff(2))
        self.assertTrue(np.array_equal(y, 2 * (x + 1)))
        done = own.statistics()
        self.assertEqual((done.uploaded_bytes, done.downloaded_bytes), (0, 0))

    def test_start_and_stop_surround_the_work(self):
        calls = []

        class Hooked(Block):
            def start(self):
                calls.append("start")
                return super().start()

            def stop(self):
                calls.append("stop")

        graph, source = gr.top_block(), blocks.vector_source_f([1.0])
        graph.connect(source, Hooked(lambda _: calls.append("work"), [np.float32], None))
        for _ in range(2):
            source.rewind()
            graph.run()
        self.assertEqual(calls, ["start", "work", "stop"] * 2)

    def test_rates_and_vectors(self):
        x = noise(self.rng, 6000, "c")
        there = Block(copy, [np.complex64], [(np.float32, (3, 2))], decimation=3)
        back = Block(copy, [(np.float32, 6)], [np.complex64], interpolation=3)
        self.assertTrue(np.array_equal(run(x, there, back), x))

    def test_a_source_and_a_sink(self):
        seen = []
        source = Block(lambda out: None, None, [np.int16])
        sink = Block(lambda samples: seen.append(len(samples)), [np.int16], None)
        graph = gr.top_block()
        graph.connect(source, cudsp.head(2, 10**7), sink)
        graph.run()
        self.assertEqual(sum(seen), 10**7)

    def test_it_lives_as_long_as_its_flowgraph(self):
        graph, sink = gr.top_block(), blocks.vector_sink_f()
        own = Block(copy, [np.float32], [np.float32])
        graph.connect(blocks.vector_source_f([1, 2]), own, sink)
        own = weakref.ref(own)
        gc.collect()
        graph.run()
        self.assertEqual(sink.data(), [1, 2])
        del graph
        gc.collect()
        gc.collect()
        self.assertIsNone(own())

    def test_a_fault_in_work_ends_the_process_with_its_cause(self):
        for work, cause in (("1 / 0", "ZeroDivisionError"), ("0", "all 2 items, not 0")):
            result = harness.python(
                "-c",
                "from qa_own_blocks import *; f = [np.float32];"
                f"run(np.ones(2, f[0]), Block(lambda *_: {work}, f, f))",
            )
            self.assertEqual(result.returncode, 70)
            self.assertIn(cause, result.stderr)

    def test_refusals(self):
        with self.assertRaisesRegex(TypeError, "must define work"):
            cudsp.sync_block("own", [np.float32], None)
        with self.assertRaisesRegex(ValueError, "must carry numbers"):
            Block(copy, [object], None)
        with self.assertRaisesRegex(ValueError, "a sink can neither"):
            Block(copy, [np.int8], None, decimation=3)
        with self.assertRaisesRegex(ValueError, "or the decimation"):
            Block(copy, [np.int8], [np.int8], interpolation=2, decimation=3)

    @unittest.skipIf(harness.TARGET == "stand-in", "its queues are threads")
    def test_python_may_end_while_it_works(self):
        result = harness.python(
            "-c",
            "from qa_own_blocks import *; import time; graph = gr.top_block();"
            "graph.connect(Block(lambda _: time.sleep(1e-3), None, ['f']),"
            "blocks.null_sink(4)); graph.start(); time.sleep(0.1)",
        )
        self.assertEqual((result.returncode, result.stderr), (0, ""))

    def assert_squares(self, work):
        for count in (5, 20_000_000):
            x = noise(self.rng, count, "f")
            chain = cudsp.add_const_ff(1), Block(work, [np.float32], [np.float32])
            self.assert_close(run_large(x, *chain), (x + 1.0) ** 2)

    @needs("cupy")
    def test_cupy(self):
        import cupy

        def work(out, samples):
            cupy.square(cupy.asarray(samples), out=cupy.asarray(out))

        self.assert_squares(work)

    @needs("torch")
    def test_pytorch(self):
        import torch

        def work(out, samples):
            tensors = [torch.as_tensor(one, device="cuda") for one in (samples, out)]
            torch.square(tensors[0], out=tensors[1])

        self.assert_squares(work)


class Examples(harness.TestCase):
    def test_in_python(self):
        has_cupy = ON_CUDA and importlib.util.find_spec("cupy")
        backend = "gpu" if has_cupy else "cpu"
        result = harness.python(
            EXAMPLES / "peak_finder.py", GR_CONF_CUDSP_BACKEND=backend
        )
        self.assertEqual(result.stdout, "[100, 100, 100, 100]\n", result.stderr)

    def test_in_cpp(self):
        program = harness.BUILD / "tests/own_blocks/limiter"
        if harness.TARGET == "stand-in" or not program.exists():
            self.skipTest("it is built with CUDA, and runs on the CPU or the GPU")
        lines = subprocess.check_output(program, text=True).splitlines()
        self.assertEqual(lines[0], "-3 -2 0 1 3 ")
        self.assertTrue(lines[1].startswith(harness.BACKEND))


class Statistics(harness.TestCase):
    def test_counts_bytes_times_and_operations(self):
        first, fft = cudsp.conjugate_cc(1024), cudsp.fft_vcc(1024, True, [])
        last = cudsp.complex_to_mag(1024)
        x = noise(self.rng, 1024 * 5000, "c")
        run_large(x, first, fft, last, vlen=1024, out=np.float32)
        done = [block.statistics() for block in (first, fft, last)]
        on_gpu = harness.BACKEND == "gpu"
        self.assertEqual(
            [(each.uploaded_bytes, each.downloaded_bytes) for each in done],
            [(on_gpu * x.nbytes, 0), (0, 0), (0, on_gpu * x.nbytes // 2)],
        )
        for each in done:
            self.assertEqual((each.backend, each.items_in), (harness.BACKEND, 5000))
            self.assertLessEqual(each.smallest_batch * each.batches, each.items_out)
            self.assertGreaterEqual(each.largest_batch * each.batches, each.items_out)
            self.assertGreater(each.compute_seconds, 0)
        self.assertEqual(done[0].upload_seconds > 0, on_gpu)
        self.assertEqual(done[2].download_seconds > 0, on_gpu)
        self.assertEqual(done[1].operations, 5000 * 5 * 1024 * 10)
        self.assertRegex(done[1].summary(), r"5000 items in(.|\n)*GFLOP/s")

    def test_each_family_names_its_method(self):
        for block, method in (
            (cudsp.fir_filter_ccf(1, [1, 2]), "direct|polyphase"),
            (cudsp.fir_filter_ccf(1, np.ones(1000)), r"overlap-save by \d+"),
            (cudsp.convolver_fff(np.ones(50000), 256), r"\d+ partition"),
            (cudsp.iir_filter_ffd([1], [1, 0.5]), "direct form|sections"),
            (cudsp.single_pole_iir_filter_ff(0.1), "single pole"),
            (cudsp.fm_deemph(48e3), "sections"),
            (cudsp.fft_vzz(8, True, []), "FFTW|cuFFT"),
            (cudsp.logpwrfft_c(1e6, 64, 2, 30, 1, False), "FFTW|tile"),
            (cudsp.fft_convolve_ii(9, [1, 2]), "FFTW|cuFFT"),
            (cudsp.pfb.channelizer_ccf(3, [1]), "FFTW|two passes"),
            (cudsp.delay(4, 1), "copies"),
            (cudsp.file_source("/dev/null", "cs8"), "element-wise"),
        ):
            self.assertRegex(block.statistics().method, method)

    def test_the_preference_prints_a_summary(self):
        script = "from harness import *; run(np.ones(9, 'f'), cudsp.add_const_ff(1))"
        self.assertEqual(harness.python("-c", script).stderr, "")
        said = harness.python("-c", script, GR_CONF_CUDSP_STATISTICS="on").stderr
        self.assertRegex(
            said, f"add_const_ff0: {harness.BACKEND}, element-wise\n  9 items"
        )


if __name__ == "__main__":
    harness.main()
