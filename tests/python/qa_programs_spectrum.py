# SPDX-License-Identifier: GPL-3.0-or-later
"""cudsp spectrum, against scipy."""

import harness
import numpy as np
from gnuradio.cudsp.programs.waterfall import Waterfall
from matplotlib.image import imread
from program_harness import ProgramTestCase, tone
from scipy import signal
from scipy.io import wavfile


class Spectrum(ProgramTestCase):
    def table(self, name):
        heading, *lines = (self.folder / name).read_text().splitlines()
        return heading.split(","), np.loadtxt(lines, delimiter=",")

    def test_the_numbers_are_welchs(self):
        samples = self.save_sigmf(
            "in", harness.noise(self.rng, 50000, "c"), 2e6, {0: 1e9}
        )
        self.cudsp("spectrum in.sigmf-meta --size 256 --density -o s.npy -o s.csv")
        offsets, power = np.fft.fftshift(
            signal.welch(samples, 2e6, nperseg=256, detrend=False, return_onesided=False),
            1,
        )
        expected = np.column_stack([1e9 + offsets, 10 * np.log10(power)])
        names, numbers = self.table("s.csv")
        self.assertEqual(names, ["frequency_hz", "level_dbfs_per_hz"])
        for found in [numbers, np.load(self.folder / "s.npy")]:
            np.testing.assert_allclose(found, expected, rtol=0, atol=1e-3)

    def test_one_channel_of_a_real_signal(self):
        channels = np.column_stack([tone(f, 48000).real for f in (1 / 8, 1 / 4)])
        wavfile.write(self.folder / "in.wav", 48000, channels.astype(np.float32))
        lines = self.cudsp("spectrum in.wav --channel 1 --size 64 -o -").splitlines()
        frequencies, levels = np.loadtxt(lines[1:], delimiter=",").T
        self.assertEqual((len(levels), frequencies[levels.argmax()]), (33, 12000))
        self.assertAlmostEqual(levels.max(), 10 * np.log10(0.5**2 / 2), delta=0.01)

    def test_the_waterfall_shows_when_each_tone_is_on(self):
        self.save("in.cf32", np.r_[tone(-0.25, 1 << 18), tone(0.125, 1 << 18)])
        options = "--rate 64k --size 64 --overlap 0 --rows 16 --format cf32"
        for source, feed in [("in.cf32", b""), ("-", self.load("in.cf32").tobytes())]:
            self.cudsp(
                f"spectrum {source} {options} --waterfall w.csv --waterfall w.npy",
                feed=feed,
            )
            names, numbers = self.table("w.csv")
            times, rows = numbers[:, 0], numbers[:, 1:]
            strongest = [float(names[1 + column]) for column in rows.argmax(axis=1)]
            self.assertEqual(strongest, [-16e3] * 8 + [8e3] * 8)
            np.testing.assert_allclose(times, 0.512 * np.arange(16))
            np.testing.assert_allclose(rows.max(axis=1), -6.021, atol=0.01)
            np.testing.assert_allclose(np.load(self.folder / "w.npy"), rows, atol=1e-3)

    def test_rows_merge_however_the_spectra_arrive(self):
        spectra = self.rng.random((1001, 3))
        for peak_hold, combine in [(False, np.mean), (True, np.max)]:
            waterfall = Waterfall(10, 3, peak_hold)
            for part in np.split(spectra, [1, 7, 300, 301, 900]):
                waterfall.add([part])
            rows = [combine(spectra[at : at + 128], axis=0) for at in range(0, 1001, 128)]
            self.assert_close(10 ** (waterfall.rows() / 10), rows)
            self.assert_close(10 ** (waterfall.overall() / 10), combine(spectra, axis=0))

    def test_the_picture_has_the_name_as_it_is(self):
        name = r"$\nope$ 50% 测.cf32"
        self.save(name, tone(0.25, 50000) + harness.noise(self.rng, 50000, "c") / 100)
        self.cudsp("spectrum", name)
        self.assertEqual(self.said, b"")
        self.assertIn(name.encode(), (self.folder / "spectrum.png").read_bytes())
        pixels = imread(self.folder / "spectrum.png")
        across = pixels[600, 150:1100]  # Of the waterfall, whose top colour is yellow.
        column = 150 + np.argmax(across[:, 0] - across[:, 2])
        self.assertAlmostEqual(column / pixels.shape[1], 0.7, delta=0.05)

    def test_bad_requests(self):
        self.save("in.cf32", np.r_[np.ones(20000), np.nan, np.ones(20000)])
        for options, cause in [
            ("--size 65536", "fewer samples than --size"),
            ("--overlap 1", "--overlap"),
            ("--channel 1", "--channel"),
            ("--density", "give --rate"),
            ("--center 100M", "give --rate"),
            ("-o out.jpg", ".png, .csv, .npy"),
            ("-o out.csv --waterfall ./out.csv", "two outputs"),
            ("-o out.csv", "not finite"),
        ]:
            self.assert_fails(f"spectrum in.cf32 {options}", cause)


if __name__ == "__main__":
    harness.main()
