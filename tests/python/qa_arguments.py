# SPDX-License-Identifier: GPL-3.0-or-later
"""Bad arguments are refused by the constructor, by name."""

import harness
import numpy as np
from gnuradio import cudsp

NAN, INF = float("nan"), float("inf")
PASS = [1, 0, 0, 1, 0, 0]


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
            ("interpolation", cudsp.interp_fir_filter_fff, 0, [1]),
            ("taps", cudsp.interp_fir_filter_scc, 2, []),
            ("interpolation", cudsp.rational_resampler_ccf, 0, 1),
            ("decimation", cudsp.rational_resampler_fff, 1, 0, [1]),
            ("fractional_bw", cudsp.rational_resampler_fff, 3, 2, [], 0.5),
            ("fractional_bw", cudsp.rational_resampler_fff, 3, 2, [], NAN),
            (
                "interpolation and decimation",
                cudsp.rational_resampler_fff,
                10**7 + 1,
                10**7,
            ),
            ("rate", cudsp.pfb_arb_resampler_ccf, 0, [1]),
            ("rate", cudsp.pfb_arb_resampler_ccf, NAN, [1]),
            ("rate", cudsp.pfb.arb_resampler_ccf, -1),
            ("taps", cudsp.pfb_arb_resampler_fff, 1, []),
            ("filter_size", cudsp.pfb_arb_resampler_ccc, 1, [1], 0),
            ("taps", cudsp.freq_xlating_fir_filter_ccf, 1, [], 0, 1),
            ("center_freq", cudsp.freq_xlating_fir_filter_ccc, 1, [1], INF, 1),
            ("sampling_freq", cudsp.freq_xlating_fir_filter_scf, 1, [1], 0, 0),
            ("samp_rate", cudsp.freq_xlating_fft_filter_ccc, 1, [1], 0, NAN),
            ("ntaps", cudsp.hilbert_fc, 0),
            ("D", cudsp.dc_blocker_cc, 0),
            ("taps", cudsp.matrix_convolver_fff, []),
            ("taps", cudsp.matrix_convolver_fff, [[[]]]),
            ("taps", cudsp.matrix_convolver_fff, [[[1]]] * 65),
            (r"taps\[1\]", cudsp.matrix_convolver_ccf, [[[1]], [[1], [2]]]),
            (r"taps\[0\]\[0\]\[1\]", cudsp.matrix_convolver_ccc, [[[1, NAN]]]),
            ("nthreads", cudsp.fft_filter_ccc, 1, [1], 0),
            ("nthreads", cudsp.fft_vcc, 8, True, [], False, 0),
            ("fft_size", cudsp.fft_vcc, 0, True, []),
            ("fft_size", cudsp.fft_vcc, 2**24 + 1, True, []),
            (r"window\[1\]", cudsp.fft_vcc, 2, True, [1, NAN]),
            ("fft_size", cudsp.fft_vzz, 2**24 + 1, True, []),
            ("fft_size", cudsp.irfft_vcf, -1),
            ("fft_size", cudsp.power_spectrum_cf, 0, []),
            ("window", cudsp.power_spectrum_cf, 4, [1] * 6),
            ("window", cudsp.power_spectrum_ff, 2, [1, -1]),
            ("averages", cudsp.power_spectrum_ff, 4, [], 0),
            ("overlap", cudsp.power_spectrum_cf, 4, [], 1, 4),
            ("samp_rate", cudsp.power_spectrum_cf, 4, [], 1, 0, False, False, -1),
            ("frame_rate", cudsp.logpwrfft_c, 1e6, 64, 2, 0, 1, False),
            ("win", cudsp.logpwrfft_f, 1e6, 64, 2, 30, 1, False, lambda _: [1]),
            ("shape's number of axes", cudsp.fft_convolve_ff, [2] * 4, [1]),
            (r"shape\[1\]", cudsp.fft_convolve_ff, [2, 0], [[1]]),
            ("shape and kernel_shape", cudsp.fft_convolve_bb, [2**20] * 3, [[[1]]]),
            ("kernel_shape", cudsp.fft_convolve_cc, [4, 4], [1, 2]),
            ("kernel is", cudsp.fft_convolve_cc, 4, [], "full", 1, False, 3),
            (
                "kernel must be flat",
                cudsp.fft_convolve_ff,
                [4, 4],
                np.ones((3, 2)),
                "full",
                1,
                False,
                [2, 3],
            ),
            (r"sos\[0\] overflows", cudsp.sos_filter_ff, [1e300, 0, 0, 1e-300, 1, 0]),
            (
                "kernel must hold the 3",
                cudsp.fft_convolve_dd,
                4,
                [1],
                "full",
                1,
                False,
                3,
            ),
            ("kernel or,", cudsp.fft_convolve_dd, 4),
            ("kernel must be", cudsp.fft_convolve_ff, 4, [1j]),
            ("kernel must hold whole", cudsp.fft_convolve_bb, 4, [-1]),
            ("kernel must hold whole", cudsp.fft_convolve_ii, 4, [0.5]),
            (r"kernel\[1\]", cudsp.fft_convolve_zz, 4, [1, NAN]),
            ("mode", cudsp.fft_convolve_ff, 4, [1], "valid"),
            ("paired", cudsp.fft_convolve_ff, 4, [[1], [2]], "same", 3, True),
            ("the kernels", cudsp.fft_convolve_zz, 1, None, "same", 1, False, 2**25),
            ("the outputs", cudsp.fft_convolve_ff, 2**20, [[1]] * 65),
            (r"fftaps\[0\]", cudsp.iir_filter_ffd, [INF], [1]),
            (r"fbtaps\[1\]", cudsp.iir_filter_ccd, [1], [1, NAN]),
            (r"fbtaps\[0\]", cudsp.iir_filter_ccz, [1], [complex(1, INF)]),
            ("sos's number of sections", cudsp.sos_filter_ff, []),
            ("sos's number of sections", cudsp.sos_filter_cc, [PASS] * 65),
            (r"sos\[1\] must hold six", cudsp.sos_filter_ff, [PASS, PASS[:5]]),
            (r"sos\[0\] must hold six", cudsp.sos_filter_ff, PASS * 2),
            (r"sos\[0\]\[3\] is a0,", cudsp.sos_filter_ff, [[1, 0, 0, 0, 1, 0]]),
            (r"sos\[0\]\[4\]", cudsp.sos_filter_ff, [[1, 0, 0, 1, NAN, 0]]),
            ("vlen", cudsp.sos_filter_ff, [PASS], 0),
            ("vlen", cudsp.single_pole_iir_filter_cc, 0.5, 2**24 + 1),
            ("fs", cudsp.fm_deemph, 0),
            ("tau", cudsp.fm_preemph, 48000, -1),
        ]:
            with self.subTest(name), self.assertRaisesRegex(ValueError, f": {name} "):
                make(*arguments)

    def test_taps_may_be_any_array(self):
        for kind in "f4", "f8", ">f8", "i2", "c8", "c16":
            for taps in np.array([3, 2, 1], kind), np.arange(7).astype(kind)[3:0:-1]:
                self.assertEqual(cudsp.fir_filter_ccc(1, taps).taps(), [3, 2, 1])
        self.assertEqual(cudsp.fir_filter_ccc(1, np.array([1j])).taps(), [1j])
        with self.assertRaises(TypeError):
            cudsp.fir_filter_fff(1, np.ones((2, 2)))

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
        exchange, ones = self.start_held("f", block), np.ones(3, np.float32)
        exchange(ones)
        for taps in [[NAN], []]:
            with self.assertRaises(ValueError):
                block.set_taps(taps)
        self.assertEqual((block.taps(), list(exchange(ones))), ([2], [2, 2, 2]))


if __name__ == "__main__":
    harness.main()
