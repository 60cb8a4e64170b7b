# SPDX-License-Identifier: GPL-3.0-or-later
"""Times the cudsp command on a made recording of 100 FM stations at 20 MS/s."""

import argparse
import re
import shutil
import subprocess
import sys
import tempfile
import time
import wave
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

RATE, CENTER = 20_000_000, 98_000_000
# Each station's frequency, and that of the tone that it sends.
TONES = {88_100_000 + 200_000 * index: 400 + 100 * index for index in range(100)}
PERIOD = 0.01  # All frequencies are multiples of its inverse.
DEVIATION = 60e3
LEAST_PURITY = 30  # In decibels, of a tone over all else in its audio.
FM_TARGET = 50

INPUT = f"band.cs16 --rate {RATE} --center {CENTER}"
COMMANDS = {
    "fm": f"fm {INPUT} -o stations",
    "filter": f"filter {INPUT} one.cs16 --shift 1.1M --low-pass 100k --decimate 80",
    "filter, resampling": f"filter {INPUT} two.cs16 --low-pass 70k --resample 176.4k",
    "filter, IIR": f"filter {INPUT} three.cs16 --low-pass 90k --iir ellip --decimate 97",
    "spectrum": f"spectrum {INPUT} -o band.png",
    "spectrum of 3000": f"spectrum {INPUT} -o band.npy --size 3000",
}


def fm_band(
    tones: dict[int, int], rate: float, center: float, seconds: float
) -> NDArray[np.complex128]:
    """Equally strong stations, whose sum stays within ±1."""
    now = np.arange(round(rate * seconds)) / rate
    band = np.zeros(len(now), complex)
    for index, (station, tone) in enumerate(tones.items()):
        swing = DEVIATION / tone * np.sin(2 * np.pi * tone * now)
        band += np.exp(1j * (2 * np.pi * (station - center) * now + swing + index**2))
    return np.asarray(0.9 * band / np.abs(band).max())


def write_band(path: Path, seconds: float) -> None:
    parts = fm_band(TONES, RATE, CENTER, PERIOD).view(float)
    period = np.round(32768 * parts).astype("<i2").tobytes()
    with path.open("wb") as file:
        file.writelines([period] * round(seconds / PERIOD))


def last_period(path: Path) -> NDArray[np.int16]:
    with wave.open(str(path)) as file:
        frames = round(PERIOD * file.getframerate())
        file.setpos(file.getnframes() - frames)
        return np.frombuffer(file.readframes(frames), "<i2")


def wrong_stations(folder: Path, tones: dict[int, int]) -> list[str]:
    """The files that are missing, are too many, or lack their pure tone."""
    expected = {f"fm_{station / 1e6:.3f}MHz.wav": tone for station, tone in tones.items()}
    found = {path.name for path in folder.iterdir()}
    wrong = found ^ set(expected)
    for name in found - wrong:
        power = np.abs(np.fft.rfft(last_period(folder / name))) ** 2
        wanted = power[round(expected[name] * PERIOD)]
        if not wanted > 10 ** (LEAST_PURITY / 10) * (power.sum() - wanted):
            wrong.add(name)
    return sorted(wrong)


def timed(command: Sequence[str], folder: Path) -> tuple[float, float]:
    """Seconds for the whole process, and for its flowgraph alone."""
    start = time.perf_counter()
    said = subprocess.check_output(command, cwd=folder, text=True)
    whole = time.perf_counter() - start
    return whole, float(re.findall(r"samples in ([\d.]+) s", said)[-1])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("cudsp", nargs="?", default="cudsp", help="the command (default: on the PATH)")
    add("--seconds", type=float, default=120, help="80 MB each (default: %(default)s)")
    add("--runs", type=int, default=3, help="for each median (default: %(default)s)")
    add("--folder", help="for the files (default: the temporary folder)")
    add("--backend", default="gpu", help="default: %(default)s")
    given = parser.parse_args()
    script = shutil.which(given.cudsp) or parser.error(f"cannot run {given.cudsp}")
    cudsp = [sys.executable, str(Path(script).absolute())]

    with tempfile.TemporaryDirectory(dir=given.folder) as name:
        folder = Path(name)
        write_band(folder / "band.cs16", given.seconds)
        print(f"{given.seconds:g} s of {len(TONES)} stations at {RATE / 1e6:g} MS/s")
        print(f"{'times real time':20}{'whole':>8}{'running':>9}{'start-up':>10}")
        paces = {}
        for program, command in COMMANDS.items():
            words = [*cudsp, *command.split(), "--backend", given.backend]
            times = []
            for _ in range(given.runs):
                for old in folder.glob("stations/*") if program == "fm" else []:
                    old.unlink()
                times.append(timed(words, folder))
            whole, running = np.median(times, axis=0)
            paces[program] = given.seconds / whole
            print(
                f"{program:20}{paces[program]:8.1f}{given.seconds / running:9.1f}"
                f"{whole - running:8.2f} s"
            )
        if wrong := wrong_stations(folder / "stations", TONES):
            sys.exit(f"wrong audio: {', '.join(wrong)}")
    print("Each station has its tone.")
    if given.backend == "gpu" and paces["fm"] < FM_TARGET:
        sys.exit(f"fm runs at less than {FM_TARGET} times real time, with its start-up")


if __name__ == "__main__":
    main()
