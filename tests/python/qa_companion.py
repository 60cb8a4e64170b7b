# SPDX-License-Identifier: GPL-3.0-or-later
"""The programs that Companion generated during the build."""

import runpy
import subprocess

import harness
import numpy as np

FOLDER = harness.BUILD / "tests/companion"


class Companion(harness.TestCase):
    def test_each_block_matches_its_stock_twin(self):
        graph = runpy.run_path(str(FOLDER / "every_block.py"))["every_block"]()
        graph.run()
        names = [name[5:] for name in vars(graph) if name.startswith("ours_")]
        self.assertEqual(len(names), 69)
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
