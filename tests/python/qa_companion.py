# SPDX-License-Identifier: GPL-3.0-or-later
"""The programs that Companion generated during the build."""

import runpy
import subprocess

import harness
import numpy as np
from scipy import signal

FOLDER = harness.BUILD / "tests/companion"
SAMPLES = np.arange(4000.0) ** 2 % 97 - 48


class Companion(harness.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.graph = runpy.run_path(str(FOLDER / "every_block.py"))["every_block"]()
        cls.graph.set_cutoff(700)
        cls.graph.run()

    def test_sections_and_designs(self):
        for name, sos in {
            "ours_sos_filter_xx_float": [[1, 0.5, 0, 1, 0.5, 0.25]],
            "ours_sos_filter_xx_complex": [[1, 0.5, 0, 1, 0.5, 0.25]],
            "butter": signal.butter(4, 700, "high", output="sos", fs=32000),
            "ellip": signal.ellip(3, 1, 60, [1e3, 3e3], "band", output="sos", fs=32000),
            "notch": np.concatenate(signal.iirnotch(700, 5, 32000)),
        }.items():
            output = getattr(self.graph, f"out_{name}").data()
            self.assert_close(output, signal.sosfilt(sos, SAMPLES))

    def test_each_block_matches_its_stock_twin(self):
        graph = self.graph
        names = [name[6:] for name in vars(graph) if name.startswith("stock_")]
        self.assertEqual(len(names), 76)
        for name in names:
            with self.subTest(name):
                self.assertEqual(
                    getattr(graph, f"ours_{name}").backend(), harness.BACKEND
                )
                ours = getattr(graph, f"out_ours_{name}").data()
                stock = getattr(graph, f"out_stock_{name}").data()
                # Stock's FFT filters and resamplers end a little early or late.
                self.assertAlmostEqual(len(stock), len(ours), delta=0.02 * len(ours))
                count = min(len(ours), len(stock)) - 3
                if name.endswith("fsf"):  # Rounding can carry a value across an integer.
                    np.testing.assert_allclose(ours[:count], stock[:count], atol=1)
                else:
                    self.assert_close(ours[:count], stock[:count])

    def test_the_cpp_flowgraph_runs(self):
        result = subprocess.run([FOLDER / "companion_tests"], input=b"\n", timeout=100)
        self.assertEqual(result.returncode, 0)


if __name__ == "__main__":
    harness.main()
