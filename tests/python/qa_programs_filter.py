# SPDX-License-Identifier: GPL-3.0-or-later
"""cudsp filter, against scipy."""

import io
from types import SimpleNamespace

import harness
import numpy as np
from gnuradio.cudsp.programs.captures import in_utc
from gnuradio.cudsp.programs.wav import WavWriter
from program_harness import ProgramTestCase, tone
from scipy import signal
from scipy.io import wavfile

COUNT = 20000


class Filter(ProgramTestCase):
    def setUp(self):
        super().setUp()
        self.samples = self.save("in.cf32", harness.noise(self.rng, COUNT, "c") / 8)

    def gains(self, options, frequencies):
        """In decibels, at each of these kilohertz, from a response at 100 kHz."""
        self.save("impulse.cf32", np.arange(10000) == 0)
        self.cudsp(f"filter impulse.cf32 out.cf32 --rate 100k {options}")
        response = np.fft.fft(harness.wide(self.load("out.cf32")))
        return 20 * np.log10(np.abs(response[100 * np.array(frequencies)]) + 1e-20)

    def test_shift_taps_decimation_and_gain(self):
        taps = signal.firwin(101, 0.2)
        np.savetxt(self.folder / "taps.txt", taps)
        self.cudsp(
            "filter in.cf32 out.cf32 --rate 1M --shift -125k --taps taps.txt "
            "--decimate 4 --gain -20"
        )
        shifted = self.samples * tone(-0.125, COUNT, 0.1)
        self.assert_close(self.load("out.cf32"), signal.lfilter(taps, 1, shifted)[::4])

    def test_sections_and_direct_forms(self):
        rows = signal.ellip(6, 1, 60, 0.1, output="sos")
        np.save(self.folder / "rows.npy", rows)
        self.cudsp("filter in.cf32 out.cf32 --sections rows.npy --decimate 5")
        self.assert_close(self.load("out.cf32"), signal.sosfilt(rows, self.samples)[::5])

        (self.folder / "iir.csv").write_text("b,1,0.5\na,2,-1,0.5\n")
        self.cudsp("filter in.cf32 out.cf32 --taps iir.csv")
        expected = signal.lfilter([1, 0.5], [2, -1, 0.5], self.samples)
        self.assert_close(self.load("out.cf32"), expected)

    def test_designs_pass_and_stop(self):
        for options, passed, stopped in [
            ("--low-pass 10k", [-9, 0, 9], [-12, 12, 49]),
            ("--high-pass 10k --transition 1k", [-11, 11, 50], [-9, 0, 9]),
            ("--band-pass -30k -10k", [-28, -12], [-32, -8, 0, 20]),
            ("--band-stop 10k 30k", [-20, 8, 32], [12, 28]),
            ("--band-pass 10k 30k --iir ellip --ripple 0.05", [11, 29], [-20, 0, 40]),
        ]:
            with self.subTest(options):
                gains = self.gains(options, passed + stopped)
                np.testing.assert_allclose(gains[: len(passed)], 0, atol=0.06)
                np.testing.assert_array_less(gains[len(passed) :], -79)

    def test_a_real_signal_stays_real(self):
        audio = self.samples.view(float).astype(np.float32).reshape(-1, 2)
        wavfile.write(self.folder / "in.wav", 48000, audio)
        self.cudsp("filter in.wav out.wav --band-pass 1k 3k --iir butter --order 3")
        rate, output = wavfile.read(self.folder / "out.wav")
        rows = signal.butter(3, [1e3, 3e3], "bandpass", output="sos", fs=48000)
        self.assertEqual((rate, output.dtype), (48000, np.float32))
        self.assert_close(output, signal.sosfilt(rows, harness.wide(audio), axis=0))

    def test_resampling_keeps_the_band_and_leaves_no_alias(self):
        self.save("tones.cf32", tone(0.1, COUNT) + tone(-0.4, COUNT))
        for rate in [25e3, 44.1e3, 31415.9]:
            with self.subTest(rate):
                self.cudsp(f"filter tones.cf32 out.cf32 --rate 100k --resample {rate}")
                output = self.load("out.cf32")
                self.assertAlmostEqual(len(output), COUNT * rate / 100e3, delta=2)
                steady = output[-1000:] * tone(-10e3 / rate, 1000, 1)
                self.assertAlmostEqual(abs(steady.mean()), 0.5, delta=1e-3)
                self.assertLess(steady.std(), 2e-4)

    def test_a_steep_fall_in_rate(self):
        for rate, new in [(20e6, 44100), (61.44e6, 44100), (2.4e6, 2999.9), (1e6, 50)]:
            with self.subTest(rate=rate, new=new):
                count = round(250 * rate / new)
                # Others would fold onto the band at the last stage, or at an earlier one.
                others = [0.51, *(0.3 + self.rng.integers(1, rate / new / 2, 5))]
                tones = [tone(f * new / rate, count, 0.1) for f in [0.44, *others]]
                self.save("tones.cf32", sum(tones))
                self.cudsp(f"filter tones.cf32 out.cf32 --rate {rate} --resample {new}")
                output = self.load("out.cf32")
                self.assertAlmostEqual(len(output), 250, delta=2)
                steady = output[-100:] * tone(-0.44, 100, 10)
                self.assertAlmostEqual(abs(steady.mean()), 1, delta=1e-3)
                self.assertLess(steady.std(), 2e-4)

    def test_integers_round(self):
        parts = self.samples.view(float)
        for name, kind, scale, zero in [
            ("out.SC16", "<i2", 32768, 0),
            ("out.cs8", "i1", 128, 0),
            ("out.cu8", "u1", 128, 128),
        ]:
            self.cudsp(f"filter in.cf32 {name}")
            error = self.load(name, kind) - (parts * scale + zero)
            self.assertLess(np.max(np.abs(error)), 0.501)

    def test_i_and_q_go_through_a_wav_file(self):
        self.cudsp("filter in.cf32 iq.wav --rate 2.4M --type cs16")
        rate, frames = wavfile.read(self.folder / "iq.wav")
        self.assertEqual((rate, frames.shape), (2_400_000, (COUNT, 2)))
        self.cudsp("filter iq.wav out.cf32 --iq")
        self.assert_close(self.load("out.cf32"), self.samples, -75)

    def test_pipes_carry_only_samples(self):
        fed = self.load("in.cf32").tobytes()
        self.assertEqual(self.cudsp("filter - - --format cf32", feed=fed), fed)
        self.assertEqual(self.cudsp("filter in.cf32 /dev/stdout"), fed)
        self.assertIn(b"20,000 samples", self.said)
        options = "--format cf32 --rate 1k --duration 2 --container wav"
        self.assertEqual(self.cudsp(f"filter - - {options}", feed=fed)[82:], fed[:16000])

    def test_captures_follow_the_shift_and_the_rate(self):
        self.save_sigmf("in", self.samples, 1e6, {0: 100e6, 10000: 101e6})
        self.cudsp("filter in.sigmf-meta out.sigmf-data --shift 50k --resample 250k")
        metadata = self.metadata("out")
        self.assertEqual(metadata["global"]["core:sample_rate"], 250e3)
        self.assertEqual(
            [(c["core:sample_start"], c["core:frequency"]) for c in metadata["captures"]],
            [(0, 99.95e6), (2500, 100.95e6)],
        )

    def test_times_are_written_in_utc(self):
        for time in [
            "2021-06-18T23:17:51.123456789Z",
            "2021-06-18 23:17:51.123456789",
            "2021-06-19T04:47:51.123456789+05:30",
            "2021-06-18t19:17:51.123456789-04",
        ]:
            self.assertEqual(in_utc(time), "2021-06-18T23:17:51.123456789Z")

    def test_a_wav_file_beyond_4_gib_is_rf64(self):
        writer = WavWriter(SimpleNamespace(write=len, size=0), 48000, 2, "<i2")
        short, long = writer.header(8), writer.header(5 << 30)
        self.assertEqual(wavfile.read(io.BytesIO(short + bytes(8)))[1].shape, (2, 2))
        with open(self.folder / "long.wav", "wb") as file:
            file.write(long)
            file.truncate(len(short) + (5 << 30))
        source = harness.cudsp.file_source(file.name)
        self.assertEqual((source.info().length, source.flaw()), ((5 << 30) // 4, ""))

    def test_bad_requests(self):
        for options, cause in [
            ("out.cf32 --low-pass 1k", "give --rate"),
            ("out.cf32 --rate 1k --low-pass 500", "between 0 Hz and 500 Hz"),
            ("out.cf32 --rate 1k --band-pass 200 100", "lower edge first"),
            ("out.cf32 --rate 2,4M", "not a number"),
            ("out.cf32 --decimate 4", "needs a filter"),
            ("out.cf32 --taps missing.csv", "missing.csv: No such file"),
            ("out.cf32 --rate 1k --low-pass 10 --transition 30", "20 Hz at most"),
            ("out.cf32 --attenuation 60", "needs a band"),
            ("out.cf32 --rate 1k --low-pass 10 --order 4", "FIR design .* not --order"),
            ("out.cf32 --rate 1k --low-pass 10 --iir butter --ripple 1", "not --ripple"),
            ("out.cf32 --response /dev/stdin", "not a pipe"),
            ("out.c16 --type cf32", "named for cs16"),
            ("folder/", "No such file"),
            ("out.wav", "give --rate"),
            ("out.mp3", "cannot tell what to write"),
            ("out.cs16 --type cf32", "named for cs16"),
            ("out.cf64 --type cf32", "named for cf64_le, which cudsp does not write"),
            ("out.w64 --type cf32", "named for Wave64"),
            ("gqrx_fc.raw --type cs16", "named for cf32"),
            ("out.f32", "complex"),
        ]:
            self.assert_fails(f"filter in.cf32 {options}", cause)


if __name__ == "__main__":
    harness.main()
