# SPDX-License-Identifier: GPL-3.0-or-later
"""How the programs treat their user: help, bad files, full disks, signals and memory."""

import os
import pty
import resource
import signal

import harness
import numpy as np
from program_harness import COMMAND, ProgramTestCase, tone
from scipy.io import wavfile

FROM_A_PIPE = "- --format cs16 --rate 400k"
# Each program, for an input still to be put in.
PROGRAMS = [
    "filter {} out.sigmf-meta",
    "spectrum {} -o out.npy",
    "fm {} --stations 0,100k -o new/stations",
]
# A child's peak counts from its parent's size, so that parent must be small.
PEAK_MEMORY = """
import resource, subprocess, sys
subprocess.run(sys.argv[2:], cwd=sys.argv[1], check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


class Conduct(ProgramTestCase):
    def start_fed(self, program, **streams):
        """Returns once it is running, and leaves its input open."""
        process = self.start_cudsp(program.format(FROM_A_PIPE), **streams)
        process.stdin.write(bytes(1 << 22))
        process.stdin.flush()
        harness.wait_until(lambda: list(self.folder.rglob("*.partial")))
        return process

    def test_help_has_an_example(self):
        for program in ["", "filter", "spectrum", "fm", "convert", "info"]:
            text = self.cudsp(f"{program} --help").decode()
            self.assertRegex(text, rf"\nexamples?:\n  cudsp {program}")

    def test_the_launcher_finds_its_package_and_info_names_the_back_end(self):
        path = os.environ["PYTHONPATH"].replace(f"{harness.BUILD}/python", "")
        result = harness.python(harness.BUILD / "apps/cudsp", "info", PYTHONPATH=path)
        self.assertRegex(
            result.stdout, r"\Agr-cudsp: +\d.*\nGNU Radio: +3", result.stderr
        )
        self.assertRegex(result.stdout, rf"\nback end: +{harness.BACKEND}\nreason: +\S")

    def test_bad_inputs(self):
        samples = harness.noise(self.rng, 50000, "c") / 20
        parts = samples.view(np.float32)
        wavfile.write(self.folder / "cut.wav", 400000, parts.reshape(-1, 2))
        os.truncate(self.folder / "cut.wav", 200058)
        self.save("cut.cs16", np.zeros(40001), "<i2")
        self.save("empty.cf32", [])
        self.save("raw.wav", samples)
        self.save("floats.cs16", samples)
        self.save("shorts.cf32", 32768 * parts, "<i2")
        self.save("unsigned.cs8", 128 + 128 * parts, "u1")
        self.save("shorts.bin", 32768 * parts, "<i2")
        for index, (name, cause) in enumerate(
            [
                ("missing.cf32", "No such file"),
                ("cut.wav", "cut short"),
                ("cut.cs16", "within a sample"),
                ("empty.cf32", "no samples"),
                ("raw.wav", "not a readable WAV"),
                ("floats.cs16", "looks like cf32"),
                ("shorts.cf32", "not finite"),
                ("unsigned.cs8", "looks like cu8"),
                ("shorts.bin", "--format"),
            ]
        ):
            program = PROGRAMS[index % len(PROGRAMS)]
            self.assert_fails(program.format(f"{name} --rate 400k"), f"{name}.*{cause}")

    def test_a_pipe_that_ends_within_a_sample(self):
        for program in PROGRAMS:
            self.assert_fails(program.format(FROM_A_PIPE), "cut short", bytes(400001))

    def test_a_mislabelled_pipe(self):
        shorts = self.rng.integers(-999, 999, 200000, np.int16).tobytes()
        for program in PROGRAMS:
            words = program.format("- --format cf32 --rate 400k")
            self.assert_fails(words, "not finite: check --format", shorts)
        self.assert_fails("filter - out.cf32 --format cf32", "not finite", shorts[:800])

    def test_a_stray_nan_is_no_wrong_label(self):
        samples = self.save("in.cf32", np.where(np.arange(999) == 10, np.nan, 0.5))
        self.cudsp("filter in.cf32 out.cf32")
        np.testing.assert_equal(self.load("out.cf32"), samples)

    def test_names_that_are_not_text(self):
        name = os.fsdecode(b"caf\xe9")
        self.save(f"{name}.cf32", tone(0, 50000))
        self.cudsp(f"spectrum {name}.cf32 -o out.png")
        self.assertIn(b"Title\0", (self.folder / "out.png").read_bytes())
        said = self.cudsp(f"fm {name}.cf32 --rate 400k --stations 0 -o {name}")
        self.assertIn(b"caf\xe9/fm_", said)

    def test_a_closed_standard_output(self):
        self.save("in.cf32", tone(0, 100))
        closed = {"preexec_fn": lambda: os.close(1)}
        self.assert_fails("filter in.cf32 out.cf32", "stream is closed", **closed)

    def test_a_private_output_stays_private(self):
        self.save("in.cf32", tone(0, 100))
        (output := self.folder / "out.cf32").touch(0o600)
        self.cudsp("filter in.cf32 out.cf32")
        self.assertEqual(
            (output.stat().st_size, output.stat().st_mode & 0o777), (800, 0o600)
        )

    def test_inputs_are_never_overwritten(self):
        self.save_sigmf("in", tone(0, 50000), 4e5, {0: 0})
        (self.folder / "taps.cf32").write_text("1\n")
        (self.folder / "link.csv").symlink_to("in.sigmf-meta")
        os.link(self.folder / "in.sigmf-data", self.folder / "fm_+0.000MHz.wav")
        for words in [
            "filter in.sigmf-data in --container sigmf",
            "filter in.sigmf-data taps.cf32 --taps taps.cf32",
            "spectrum in.sigmf-data -o link.csv",
            "fm in.sigmf-meta -o .",
        ]:
            self.assert_fails(words, "would overwrite an input")
        with open(self.folder / "in.sigmf-data", "r+b") as data:
            self.assert_fails("filter in.sigmf-meta -", "overwrite", stdout=data)
            self.assert_fails(
                "filter - in.sigmf-data --format cf32", "overwrite", stdin=data
            )

    def test_a_full_disk(self):
        self.save("in.cf32", tone(0, 500000))
        with open("/dev/full", "wb") as full:
            for words in ["filter in.cf32 -", "spectrum in.cf32 -o -"]:
                self.assert_fails(words, "standard output: No space left", stdout=full)
        self.assert_fails("filter in.cf32 nowhere/out.cf32", "nowhere/out.cf32: No such")

    def test_a_failed_write_leaves_the_old_output(self):
        (self.folder / "out.sigmf-data").write_text("old")
        before = self.contents()
        for program in PROGRAMS:
            process = self.start_fed(program)
            resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (1000, 1000))
            said = process.communicate(bytes(1 << 22), timeout=60)[1].decode()
            self.assertRegex(said, r"\Acudsp \w+: \S+: File too large\n\Z")
            self.assertEqual((process.returncode, self.contents()), (1, before))

    def test_a_signal_leaves_nothing(self):
        stops = [signal.SIGINT, signal.SIGTERM, signal.SIGINT]
        for program, stop in zip(PROGRAMS, stops, strict=True):
            process = self.start_fed(program)
            process.send_signal(stop)
            self.assertEqual(process.wait(60), -stop)
            self.assertEqual((process.stderr.read(), self.contents()), (b"", {}))

    def test_a_reader_may_leave_early(self):
        self.save("in.cf32", tone(0, 500000))
        process = self.start_cudsp("filter in.cf32 -")
        process.stdout.read(8)
        process.stdout.close()
        self.assertEqual(
            (process.wait(60), process.stderr.read()), (-signal.SIGPIPE, b"")
        )

    def test_a_named_pipe_is_written_not_replaced(self):
        self.save("in.cf32", tone(0.1, 50000))
        os.mkfifo(pipe := self.folder / "pipe")
        process = self.start_cudsp("filter in.cf32 pipe")
        self.assertEqual(pipe.read_bytes(), self.load("in.cf32").tobytes())
        self.assertEqual((process.wait(60), pipe.is_fifo()), (0, True))

    def test_progress_shows_on_a_terminal(self):
        screen, terminal = pty.openpty()
        self.start_fed(PROGRAMS[0], stderr=terminal)
        os.close(terminal)
        with open(screen, "rb") as shown:
            self.assertRegex(shown.read(100), rb"\r[\d,]+ samples in .* times real time")

    def test_memory_does_not_grow_with_the_length(self):
        def peak_mebibytes(words, mebibytes):
            with open(self.folder / "in.cf32", "wb") as zeros:
                zeros.truncate(mebibytes << 20)
            result = harness.python(
                "-c", PEAK_MEMORY, self.folder, *COMMAND, *words.split()
            )
            self.assertEqual(result.returncode, 0, result.stderr)
            return int(result.stdout.split()[-1]) >> 10

        # Even the shorter file fills the buffers, which are larger beside a GPU.
        short = 64 if harness.BACKEND == "cpu" else 384
        for words in [
            "filter in.cf32 out.cs8",
            "spectrum in.cf32 --overlap 0 -o out.npy",
            "fm in.cf32 --rate 300k --stations 0",
        ]:
            with self.subTest(words):
                growth = peak_mebibytes(words, 8 * short) - peak_mebibytes(words, short)
                self.assertLess(growth, short / 2)


if __name__ == "__main__":
    harness.main()
