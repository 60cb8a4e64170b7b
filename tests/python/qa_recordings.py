# SPDX-License-Identifier: GPL-3.0-or-later
"""Public recordings through the blocks, against double precision."""

import harness
import numpy as np
from gnuradio import blocks, cudsp, filter
from harness import run, wide
from scipy import signal
from scipy.io import wavfile


def room_response():
    return (wavfile.read(harness.recording("rir_clap.wav"))[1] / 32768).astype(np.float32)


class Recordings(harness.TestCase):
    def test_mode_s_through_fir_iir_and_fft(self):
        raw = np.fromfile(harness.recording("modes1.bin"), np.uint8)
        samples = ((raw - 127.5) / 128).astype(np.float32).view(np.complex64)
        taps = signal.firwin(257, 0.4).astype(np.float32)
        b, a = signal.butter(4, 0.02, "high")
        window = signal.windows.hann(1024).astype(np.float32)

        filtered = signal.fftconvolve(wide(samples), wide(taps))[: len(samples) : 2]
        self.assert_close(run(samples, cudsp.fir_filter_ccf(2, taps)), filtered)

        exact = signal.lfilter(b.astype(np.longdouble), a, samples)
        stock = harness.error_db(run(samples, filter.iir_filter_ccd(b, a, False)), exact)
        self.assert_close(
            run(samples, cudsp.iir_filter_ccd(b, a, False)), exact, stock + 3
        )

        frames = signal.lfilter(b, a, filtered)[: len(filtered) // 1024 * 1024]
        spectra = np.fft.fftshift(np.fft.fft(frames.reshape(-1, 1024) * window), 1)
        chain = [
            cudsp.fir_filter_ccf(2, taps),
            cudsp.iir_filter_ccd(b, a, False),
            blocks.stream_to_vector(8, 1024),
            cudsp.fft_vcc(1024, True, window, True),
            blocks.vector_to_stream(8, 1024),
        ]
        self.assert_close(run(samples, *chain), spectra.ravel())

    def test_a_room_response(self):
        taps, samples = room_response(), harness.noise(self.rng, 267743, "f")
        exact = signal.fftconvolve(wide(samples), wide(taps))[: len(samples)]
        for partition in [0, 256, 1000]:
            self.assert_close(run(samples, cudsp.convolver_fff(taps, partition)), exact)

    def test_a_binaural_response(self):
        path, samples = (
            harness.recording("brir_clap.wav"),
            harness.noise(self.rng, 99999, "f"),
        )
        for partition in [0, 256]:
            ears = harness.run_ports(
                cudsp.matrix_convolver_fff(path, partition), [samples], 2
            )
            for ear, taps in zip(ears, wavfile.read(path)[1].T / 32768, strict=True):
                self.assert_close(ear, signal.fftconvolve(wide(samples), taps)[:99999])

    def test_each_partition_appears_before_more_input(self):
        taps, samples = room_response(), harness.noise(self.rng, 200 * 256, "f")
        exchange = self.start_held("f", cudsp.convolver_fff(taps, 256))
        output = np.concatenate([exchange(part) for part in samples.reshape(-1, 256)])
        exact = signal.fftconvolve(wide(samples), wide(taps))[: len(samples)]
        self.assert_close(output, exact)
        self.assertLess(np.max(np.abs(output - exact)), 1e-6 * np.max(np.abs(exact)))


if __name__ == "__main__":
    harness.recording("modes1.bin")
    harness.main()
