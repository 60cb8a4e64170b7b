# SPDX-License-Identifier: GPL-3.0-or-later
"""cudsp fm, on made bands in which each station sends a tone of its own."""

import sys
from pathlib import Path

import harness
import numpy as np
from program_harness import ProgramTestCase
from scipy.io import wavfile

BENCH = Path(__file__).parents[2] / "apps/bench"
sys.path.insert(0, str(BENCH))

import programs as bench  # noqa: E402


class Fm(ProgramTestCase):
    def assert_receives(self, tones, folder="stations"):
        self.assertEqual(bench.wrong_stations(self.folder / folder, tones), [])

    def test_a_hundred_stations(self):
        bench.write_band(self.folder / "band.cs16", 0.05)
        self.cudsp("fm band.cs16 --rate 20M --center 98M")
        self.assertEqual(len(bench.TONES), 100)
        self.assert_receives(bench.TONES)
        for path in (self.folder / "stations").iterdir():
            rate, audio = wavfile.read(path)
            self.assertEqual((rate, audio.dtype), (48000, np.int16))
            self.assertAlmostEqual(len(audio), 2400, delta=1)

    def test_any_rate_and_centre(self):
        tones = {99_500_000: 1000, 99_800_000: 2500, 100_600_000: 700}
        for rate, center, options in [
            (2.4e6, 100.0e6, ""),
            (2.048e6, 100.037e6, "--audio-rate 44.1k"),
            (1e7 / 3, 99.951e6, "--raster 50k --audio-rate 8k"),
        ]:
            with self.subTest(rate=rate):
                band = bench.fm_band(tones, rate, center, 0.1)
                band += harness.noise(self.rng, len(band), "c") / 100
                self.save_sigmf("band", band, rate, {0: center})
                self.cudsp(f"fm band.sigmf-meta -o {rate}/audio {options}")
                self.assert_receives(tones, f"{rate}/audio")

    def test_weak_stations_are_found_beside_strong_ones(self):
        strong, weak = {97_700_000: 1000}, {98_100_000: 3000}
        band = sum(
            level * bench.fm_band(tones, 2e6, 98e6, 0.1)
            for level, tones in [(1, strong), (0.01, weak)]
        )
        self.save("band.cf32", band + harness.noise(self.rng, len(band), "c") / 5000)
        self.cudsp("fm band.cf32 --rate 2M --center 98M")
        self.assert_receives(strong | weak)

    def test_a_silent_station_is_found_once(self):
        self.save("band.cf32", np.exp(2j * np.pi * -0.15 * np.arange(100000)))
        said = self.cudsp("fm band.cf32 --rate 2M").decode()
        self.assertEqual(said.splitlines()[:-1], ["stations/fm_-0.300MHz.wav"])

    def test_the_level_and_the_deemphasis_through_pipes(self):
        fed = bench.fm_band({0: 2000}, 250e3, 0, 0.1).astype(np.complex64).tobytes()
        for tau in [0, 50e-6]:
            options = f"--format cf32 --rate 250k --stations 0 --deemphasis {tau}"
            audio = np.frombuffer(self.cudsp(f"fm - {options} -o -", feed=fed), "<i2")
            expected = bench.DEVIATION / 100e3 / np.hypot(1, 2 * np.pi * 2000 * tau)
            level = np.sqrt(2) * audio[-2400:].std() / 32768
            self.assertAlmostEqual(level, expected, delta=0.01)

    def test_the_benchmark_runs(self):
        brief = ["--seconds=0.03", "--runs=1", "--backend=auto"]
        result = harness.python(
            BENCH / "programs.py", harness.BUILD / "apps/cudsp", *brief
        )
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertRegex(
            result.stdout, r"\nfm +[\d.]+ +[\d.]+ .*\n(filter.*\n)+spectrum "
        )

    def test_bad_requests(self):
        noise = harness.noise(self.rng, 200000, "c")
        self.save("noise.cf32", noise)
        self.save_sigmf("scan", noise, 2e6, {0: 98e6, 1000: 99e6})
        for options, cause in [
            ("noise.cf32", "give --rate"),
            ("noise.cf32 --rate 2.4", "2.4 Hz cannot hold"),
            ("noise.cf32 --rate 2M", "found no station"),
            ("noise.cf32 --rate 2M --stations 98.1M", "outside the recording"),
            ("noise.cf32 --rate 2M --stations 150k", "--raster"),
            ("noise.cf32 --rate 2M --stations 0:400k", "FIRST:LAST:STEP"),
            ("noise.cf32 --rate 2M --stations -200k:400k:200k -o -", "one station"),
            ("noise.cf32 --rate 2M --deemphasis 50", "such as 50u"),
            ("scan.sigmf-meta", "changes its frequency"),
            ("- --format cu8 --rate 2M", "give --stations"),
        ]:
            self.assert_fails(f"fm {options}", cause)


if __name__ == "__main__":
    harness.main()
