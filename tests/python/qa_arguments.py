# SPDX-License-Identifier: GPL-3.0-or-later
"""Bad arguments are refused by the constructor, by name."""

import harness
import numpy as np
from gnuradio import cudsp

NAN, INF = float("nan"), float("inf")


class Arguments(harness.TestCase):
    def test_each_error_names_its_argument(self):
        for name, make, *arguments in [
            ("decimation", cudsp.fir_filter_ccf, 0, [1]),
            ("decimation", cudsp.fft_filter_fff, -2, [1]),
            ("decimation", cudsp.fir_filter_fff, 2**30, [1]),
            ("taps", cudsp.fir_filter_ccc, 1, []),
            ("taps", cudsp.fft_filter_ccf, 1, []),
            (r"taps\[1\]", cudsp.fir_filter_fff, 1, [1, NAN]),
            (r"taps\[0\]", cudsp.fir_filter_ccc, 1, [complex(0, INF)]),
            ("taps", cudsp.convolver_fff, []),
            ("taps", cudsp.convolver_fff, [0.0] * (2**24 + 1)),
            ("partition", cudsp.convolver_fff, [1], -1),
            ("nthreads", cudsp.fft_filter_ccc, 1, [1], 0),
            ("nthreads", cudsp.fft_vcc, 8, True, [], False, 0),
            ("fft_size", cudsp.fft_vcc, 0, True, []),
            ("fft_size", cudsp.fft_vcc, 2**24 + 1, True, []),
            (r"window\[1\]", cudsp.fft_vcc, 2, True, [1, NAN]),
            (r"fftaps\[0\]", cudsp.iir_filter_ffd, [INF], [1]),
            (r"fbtaps\[1\]", cudsp.iir_filter_ccd, [1], [1, NAN]),
        ]:
            with self.subTest(name), self.assertRaisesRegex(ValueError, f": {name} "):
                make(*arguments)

    def test_placement(self):
        with self.assertRaisesRegex(ValueError, 'backend .* not "cuda"'):
            cudsp.fir_filter_fff(1, [1], backend="cuda")
        with self.assertRaisesRegex(ValueError, "device"):
            cudsp.fir_filter_fff(1, [1], device=-2)

    def test_a_window_of_the_wrong_length(self):
        with self.assertRaisesRegex(RuntimeError, r"window .*\(8\).* not 3"):
            cudsp.fft_vcc(8, True, [1, 2, 3])
        self.assertFalse(cudsp.fft_vcc(8, True, []).set_window([1, 2, 3]))

    def test_refused_taps_leave_the_old_ones(self):
        block = cudsp.fir_filter_fff(1, [2])
        with self.assertRaises(ValueError):
            block.set_taps([NAN])
        self.assertEqual(block.taps(), [2])
        self.assertEqual(list(harness.run(np.ones(3, np.float32), block)), [2, 2, 2])


if __name__ == "__main__":
    harness.main()
