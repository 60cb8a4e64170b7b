# SPDX-License-Identifier: GPL-3.0-or-later
"""The programs that Companion generated during the build."""

import runpy
import subprocess

import harness

FOLDER = harness.BUILD / "tests/companion"


class Companion(harness.TestCase):
    def test_each_block_matches_its_stock_twin(self):
        graph = runpy.run_path(str(FOLDER / "every_block.py"))["every_block"]()
        graph.run()
        names = [name[5:] for name in vars(graph) if name.startswith("ours_")]
        self.assertGreater(len(names), 9)
        for name in names:
            with self.subTest(name):
                self.assertEqual(getattr(graph, f"ours_{name}").backend(), harness.BACKEND)
                ours = getattr(graph, f"out_ours_{name}").data()
                stock = getattr(graph, f"out_stock_{name}").data()
                # Stock's FFT filters drop the end of the stream.
                self.assertGreater(len(stock), 0.9 * len(ours))
                self.assert_close(ours[: len(stock)], stock)

    def test_the_cpp_flowgraph_runs(self):
        result = subprocess.run([FOLDER / "companion_tests"], input=b"\n", timeout=100)
        self.assertEqual(result.returncode, 0)


if __name__ == "__main__":
    harness.main()
