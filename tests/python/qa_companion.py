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

    def test_the_new_transforms(self):
        rows = SAMPLES.reshape(-1, 8)
        kernels = np.reshape([1, 0, 2, 0, 1, 1], (1, 2, 1, 3))
        _, _, powers = signal.spectrogram(
            SAMPLES, window=np.hanning(8), noverlap=0, detrend=False, scaling="spectrum"
        )
        for name, exact in {
            "ours_rfft_vxx_rfft_vfc": np.fft.rfft(rows),
            "ours_rfft_vxx_irfft_vcf": 8 * np.fft.irfft(SAMPLES.reshape(-1, 5)),
            "ours_power_spectrum_xf_float": powers.T.reshape(-1, 5, 5).mean(axis=1),
            "ours_fft_convolve_xx_short": signal.fftconvolve(
                rows.reshape(-1, 1, 2, 4), kernels, axes=(2, 3)
            ),
            "squares": np.array(
                [signal.convolve(x, x, "same") for x in SAMPLES.reshape(-1, 4)]
            ),
        }.items():
            with self.subTest(name):
                self.assert_close(
                    getattr(self.graph, f"out_{name}").data(), exact.ravel()
                )

    def test_each_block_matches_its_stock_twin(self):
        graph = self.graph
        names = [name[6:] for name in vars(graph) if name.startswith("stock_")]
        self.assertEqual(len(names), 79)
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
                elif name.startswith("logpwrfft"):
                    np.testing.assert_allclose(ours, stock, atol=1e-2)
                else:
                    self.assert_close(ours[:count], stock[:count])

    def test_the_cpp_flowgraph_runs(self):
        result = subprocess.run([FOLDER / "companion_tests"], input=b"\n", timeout=100)
        self.assertEqual(result.returncode, 0)


if __name__ == "__main__":
    harness.main()
