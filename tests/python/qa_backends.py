# SPDX-License-Identifier: GPL-3.0-or-later
"""How a block's back end is chosen, with and without a visible GPU."""

import os
import tempfile
from pathlib import Path

import harness
from gnuradio import cudsp

PROGRAM = """
from gnuradio import cudsp
print(cudsp.fir_filter_ccf(1, [1]).backend(), cudsp.fft_vcc(8, True, []).backend())
"""


def choose(backend, **environment):
    return harness.python("-c", PROGRAM, GR_CONF_CUDSP_BACKEND=backend, **environment)


class Backends(harness.TestCase):
    def test_auto_without_a_gpu_says_why_once(self):
        for backend in ["auto", "", " Auto "]:
            result = choose(backend, CUDA_VISIBLE_DEVICES="")
            self.assertEqual(result.stdout, "cpu cpu\n")
            self.assertRegex(result.stderr, r"\Acudsp: .*no GPU is usable: .+\n\Z")

    def test_gpu_without_a_gpu_throws(self):
        result = choose("gpu", CUDA_VISIBLE_DEVICES="")
        self.assertEqual(result.returncode, 1)
        self.assertRegex(result.stderr, "RuntimeError: .*no GPU is usable: .+")

    def test_cpu_is_silent(self):
        result = choose("cpu")
        self.assertEqual((result.stdout, result.stderr), ("cpu cpu\n", ""))

    def test_bad_preferences_are_named(self):
        self.assertIn("[cudsp] backend", choose("fast").stderr)
        self.assertIn("[cudsp] device", choose("auto", GR_CONF_CUDSP_DEVICE="x").stderr)

    def test_the_preference_comes_from_gnu_radios_file_too(self):
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "config.conf").write_text("[cudsp]\nbackend = nonsense\n")
            program = f"import os; del os.environ['GR_CONF_CUDSP_BACKEND']{PROGRAM}"
            result = harness.python("-c", program, GR_PREFS_PATH=folder)
        self.assertIn('not "nonsense"', result.stderr)

    def test_a_block_overrides_the_preferences(self):
        os.environ.update(GR_CONF_CUDSP_BACKEND="bad", GR_CONF_CUDSP_DEVICE="bad")
        self.addCleanup(os.environ.pop, "GR_CONF_CUDSP_DEVICE")
        self.addCleanup(os.environ.update, GR_CONF_CUDSP_BACKEND=harness.BACKEND)
        for backend in {"cpu", harness.BACKEND}:
            block = cudsp.convolver_fff([1], backend=backend, device=0)
            self.assertEqual(block.backend(), backend)

    def test_the_cpu_leaves_stocks_saved_plans_valid(self):
        stock = "from gnuradio import cudsp, fft; {} fft.fft_vcc({}, True, [])"
        ours = "cudsp.rfft_vfc(100, [], backend='cpu');"
        with tempfile.TemporaryDirectory() as home:
            for first, size in ("", 64), (ours, 32):
                result = harness.python("-c", stock.format(first, size), HOME=home)
                said = result.stdout + result.stderr
                self.assertEqual(result.returncode, 0, said)
                self.assertNotIn("wisdom", said)

    if harness.TARGET == "gpu":

        def test_auto_takes_the_gpu(self):
            result = choose("auto")
            self.assertEqual((result.stdout, result.stderr), ("gpu gpu\n", ""))

        def test_a_card_that_is_not_there(self):
            self.assertIn(
                "device is 99", choose("auto", GR_CONF_CUDSP_DEVICE="99").stderr
            )


if __name__ == "__main__":
    harness.main()
