# SPDX-License-Identifier: GPL-3.0-or-later
"""Recordings of every kind, whole and damaged, in files and pipes."""

import json
import os
import struct
import tempfile
import threading
import time
from pathlib import Path

import harness
import numpy as np
import pmt
from gnuradio import blocks, cudsp, gr

NUMBERS = ("f64", "f32", "i32", "i16", "i8", "u32", "u16", "u8")


def scaled(stored):
    values = stored.astype(float)
    if stored.dtype.kind == "f":
        return values
    half = 2.0 ** (8 * stored.itemsize - 1)
    return (values - half * (stored.dtype.kind == "u")) / half


def wav(data, bits, channels=1, encoding=1, promised=None, tail=b""):
    frame = channels * bits // 8
    form = struct.pack("<HHIIHH", encoding, channels, 8000, 8000 * frame, frame, bits)
    size = len(data) if promised is None else promised
    body = b"WAVEfmt \x10\0\0\0" + form + b"data" + struct.pack("<I", size)
    total = min(len(body) + size + len(tail), 2**32 - 1)
    return b"RIFF" + struct.pack("<I", total) + body + data + tail


def read(source, *chain):
    """Each channel's samples, and the first one's tags."""
    info = source.info()
    sinks = [harness.sink_for("fc"[info.is_complex]) for _ in range(info.channels)]
    graph = gr.top_block()
    for port, sink in enumerate(sinks):
        graph.connect((source, port), *chain, sink)
    graph.run()
    tags = [(t.offset, str(t.key), pmt.to_python(t.value)) for t in sinks[0].tags()]
    return np.array([sink.data() for sink in sinks]), sorted(tags)


class FileCase(harness.TestCase):
    def setUp(self):
        super().setUp()
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def stored(self, kind, count=1200):
        kind = np.dtype(kind)
        if kind.kind == "f":
            return self.rng.standard_normal(count).astype(kind)
        return np.frombuffer(self.rng.bytes(count * kind.itemsize), kind)

    def file(self, name, data):
        (self.folder / name).write_bytes(data)
        return self.folder / name

    def sigmf(self, data, captures=(), annotations=(), **fields):
        def core(entry):
            return {f"core:{key}": value for key, value in entry.items()}

        metadata = {
            "global": core({"datatype": "ri8", **fields}),
            "captures": [core(entry) for entry in captures],
            "annotations": [core(entry) for entry in annotations],
        }
        self.file("a.b.sigmf-data", data)
        return self.file("a.b.sigmf-meta", json.dumps(metadata).encode())

    def pipe(self, data):
        """A named pipe that gets the data in pieces of 7 bytes."""
        path = Path(tempfile.mkdtemp(dir=self.folder)) / "pipe"
        os.mkfifo(path)

        def write():
            with open(path, "wb", buffering=0) as end:
                for at in range(0, len(data), 7):
                    end.write(data[at : at + 7])
                    time.sleep(1e-4)

        writer = threading.Thread(target=write, daemon=True)
        writer.start()
        return path

    def assert_reads(self, source, right, flaw="^$"):
        self.assert_close(read(source)[0].T.ravel(), right, -140)
        self.assertRegex(source.flaw(), flaw)


class Raw(FileCase):
    def test_the_usual_names(self):
        for kind, names in {
            "f4": "x.cf32 x.FC32 x.cfile x.complex gqrx_1_2_fc.raw",
            "i2": "x.cs16 x.sc16 x.ci16 x.complex32s",
            "i1": "x.cs8 x.sc8 x.complex16s",
            "u1": "x.cu8 x.complex16u",
        }.items():
            stored = self.stored(kind)
            for name in names.split():
                with self.subTest(name):
                    source = cudsp.file_source(self.file(name, stored.tobytes()))
                    self.assert_reads(source, scaled(stored).view(complex))
                    self.assertEqual(
                        (source.info().length, source.position()), (600, 600)
                    )

    def test_a_file_longer_than_the_rings(self):
        stored = self.stored("i2", 60_000_002)
        source = cudsp.file_source(self.file("long", stored.tobytes()), "cs16")
        graph, sink = gr.top_block(), blocks.file_sink(4, str(self.folder / "back"))
        graph.connect(source, cudsp.complex_to_interleaved_short(True, 32768), sink)
        graph.run()
        sink.close()
        self.assertTrue(np.array_equal(np.fromfile(self.folder / "back", "i2"), stored))

    def test_repeating(self):
        path = self.sigmf(b"\0\x40\x80", [{"frequency": 5, "sample_start": 1}])
        values, tags = read(cudsp.file_source(path, repeat=True), blocks.head(4, 7))
        self.assertEqual(values.tolist(), [[0, 0.5, -1, 0, 0.5, -1, 0]])
        self.assertEqual(tags, [(1, "rx_freq", 5), (4, "rx_freq", 5)])
        empty = cudsp.file_source(self.file("empty.cu8", b""), repeat=True)
        self.assertEqual(read(empty)[0].size, 0)

    def test_part_of_a_sample_is_a_flaw(self):
        stored = self.stored("i2", 201)
        for path in (self.file("cut", stored.tobytes()), self.pipe(stored.tobytes())):
            source = cudsp.file_source(path, "cs16")
            self.assert_reads(
                source, scaled(stored[:200]).view(complex), "within a sample"
            )

    def test_standard_input(self):
        script = (
            "import os, qa_file_source as t; r, w = os.pipe(); os.dup2(r, 0);"
            "os.write(w, bytes([192, 0])); os.close(w);"
            "print(t.read(t.cudsp.file_source('-', 'cu8'))[0].item())"
        )
        self.assertEqual(harness.python("-c", script).stdout, "(0.5-1j)\n")

    def test_a_silent_pipe_can_be_stopped(self):
        os.mkfifo(self.folder / "pipe")
        source, graph = cudsp.file_source(self.folder / "pipe", "cu8"), gr.top_block()
        graph.connect(source, blocks.null_sink(8))
        graph.start()
        time.sleep(0.1)
        graph.stop()
        graph.wait()
        self.assertEqual(source.position(), 0)

    def test_refusals_name_the_cause(self):
        os.mkfifo(self.folder / "pipe")
        sound = self.file("sound.cs16", wav(b"\0" * 8, 16))
        for arguments, cause in (
            ([self.folder / "absent.cs16"], "absent.cs16: No such file"),
            ([self.folder / "absent"], "absent: No such file"),
            ([self.folder, "cs16"], "is a folder"),
            ([self.file("x.bin", b"")], "does not tell its format"),
            ([self.file("x.sigmf", b"")], "archive"),
            ([sound, "cs17"], 'not "cs17"'),
            ([sound], "is a WAV file"),
            ([self.file("x.wav", b"\1" * 99)], "not a readable WAV file"),
            ([sound, "wav", False, "complex"], "do not pair up"),
            ([self.file("x.cu8", b""), "", False, "float"], "holds complex"),
            ([self.folder / "pipe", "cu8", True], "repeat needs a file"),
        ):
            errors = ValueError, RuntimeError
            with self.subTest(cause), self.assertRaisesRegex(errors, cause):
                cudsp.file_source(*arguments)


class SigMF(FileCase):
    def test_every_datatype(self):
        for number in NUMBERS:
            size = int(number[1:]) // 8
            for order, suffix in {"<": "_le", ">": "_be"}.items() if size > 1 else ["||"]:
                stored = self.stored(f"{order}{number[0]}{size}")
                for form, channels in (("r", 1), ("c", 3)):
                    name = form + number + suffix.strip("|")
                    with self.subTest(name):
                        path = self.sigmf(
                            stored.tobytes(), datatype=name, num_channels=channels
                        )
                        source = cudsp.file_source(path)
                        self.assertEqual(source.info().datatype, name)
                        self.assert_reads(
                            source, scaled(stored).view({"r": float, "c": complex}[form])
                        )

    def test_each_of_its_names_and_its_tags(self):
        captures = [
            {
                "sample_start": 1000,
                "frequency": 1e8,
                "datetime": "2021-06-18T23:17:51.25Z",
            },
            {"sample_start": 1007, "frequency": 2e8},
        ]
        path = self.sigmf(
            bytes(20), captures, sample_rate=2e6, offset=1000, num_channels=2
        )
        for name in (path, path.with_suffix(""), path.with_suffix(".sigmf-data")):
            self.assertEqual(
                read(cudsp.file_source(name))[1],
                [
                    (0, "rx_freq", 1e8),
                    (0, "rx_rate", 2e6),
                    (0, "rx_time", (1624058271, 0.25)),
                    (7, "rx_freq", 2e8),
                ],
            )

    def test_a_dataset_with_headers_and_a_trailer(self):
        self.file("other.dat", b"hhh\x10\x20H\x30\x40tt")
        captures = [
            {"sample_start": 0, "header_bytes": 3},
            {"sample_start": 2, "header_bytes": 1},
        ]
        path = self.sigmf(b"", captures, dataset="other.dat", trailing_bytes=2)
        self.assert_reads(cudsp.file_source(path), np.arange(1, 5) / 8)

    def test_part_of_a_header_gives_no_samples(self):
        path = self.sigmf(b"\x40hh", [{"sample_start": 1, "header_bytes": 3}])
        self.assert_reads(cudsp.file_source(path), [0.5], "cut short")

    def test_only_the_first_channel_need_be_connected(self):
        source = cudsp.file_source(self.sigmf(b"\x40\0\x20\0", num_channels=2))
        graph, sink = gr.top_block(), blocks.vector_sink_f()
        graph.connect(source, sink)
        graph.run()
        self.assertEqual(sink.data(), [0.5, 0.25])

    def test_metadata_beyond_the_data_is_a_flaw(self):
        for entries in (
            {"captures": [{"sample_start": 9, "header_bytes": 4}]},
            {"annotations": [{"sample_start": 1, "sample_count": 8}]},
        ):
            source = cudsp.file_source(self.sigmf(b"\x40\x40", **entries))
            self.assert_reads(source, [0.5, 0.5], "holds 2 samples.* at least 9")

    def test_bad_metadata_is_named(self):
        for fields, cause in (
            ({"datatype": "ci12_le"}, "core:datatype"),
            ({"datatype": 3}, "core:datatype must be text"),
            ({"num_channels": 0}, "core:num_channels"),
            ({"num_channels": 1.5}, "core:num_channels"),
            ({"sample_rate": -1}, "core:sample_rate"),
            ({"sample_rate": "fast"}, "core:sample_rate"),
            ({"dataset": "../x"}, "core:dataset"),
            ({"metadata_only": True}, "metadata only"),
            ({"captures": [{"sample_start": -1}]}, "core:sample_start"),
            ({"captures": [{"sample_start": 1}, {"sample_start": 0}]}, "order"),
            ({"captures": [{"datetime": "noon"}]}, "core:datetime"),
        ):
            with self.subTest(cause), self.assertRaisesRegex(RuntimeError, cause):
                cudsp.file_source(self.sigmf(b"12", **fields))
        for text, cause in (
            (b'{"global": \xff', "not valid JSON"),
            (b"[]", "not SigMF"),
            (b"{}", "no global"),
        ):
            with self.subTest(cause), self.assertRaisesRegex(RuntimeError, cause):
                cudsp.file_source(self.file("x.sigmf-meta", text))


class Wav(FileCase):
    def test_each_encoding_in_a_file_and_in_a_pipe(self):
        wide = self.stored("i4", 120) & ~0xFF
        cases = [(wide.view("u1").reshape(-1, 4)[:, 1:].tobytes(), 24, 1, wide)]
        for kind in ("u1", "i2", "i4", "f4", "f8"):
            stored = self.stored(kind, 120)
            cases.append(
                (stored.tobytes(), 8 * stored.itemsize, 3 if "f" in kind else 1, stored)
            )
        for data, bits, encoding, stored in cases:
            whole = wav(data, bits, 3, encoding, tail=b"junk\2\0\0\0ab")
            with self.subTest(bits=bits, encoding=encoding):
                for path in (self.file("x.wav", whole), self.pipe(whole)):
                    source = cudsp.file_source(path, "wav")
                    self.assertEqual(source.info().sample_rate, 8000)
                    self.assert_reads(source, scaled(stored))

    def test_two_channels_as_i_and_q(self):
        stored = self.stored("i2")
        source = cudsp.file_source(
            self.file("iq.WAV", wav(stored.tobytes(), 16, 2)), output="complex"
        )
        self.assert_reads(source, scaled(stored).view(complex))

    def test_a_file_longer_than_its_header_can_say(self):
        for promised in (0x7FFFF000, 0xFFFFFFFF, 1 << 30):
            path = self.file("x.wav", wav(b"", 16, promised=promised))
            os.truncate(path, 44 + (5 << 30))
            self.assertEqual(cudsp.file_source(path).info().length, 5 << 29)

    def test_a_header_from_before_the_recorder_was_killed(self):
        stored = self.stored("i2", 5000)
        data = stored.tobytes()
        path = self.file("x.wav", wav(data[:200], 16) + data[200:])
        self.assert_reads(cudsp.file_source(path), scaled(stored), "counts 100 of 5000")
        piped = cudsp.file_source(self.pipe(path.read_bytes()), "wav")
        self.assert_reads(piped, scaled(stored[:100]), "goes on after the 100 samples")

    def test_what_follows_the_samples_is_not_sound(self):
        chunk = b"LIST" + struct.pack("<I", 9000) + bytes(9000)
        for tail in (b"\0" + chunk, b"\0ID3\4" + bytes(9000), bytes(500)):
            data = wav(b"\xc0" * 3, 8) + tail
            for path in (self.file("x.wav", data), self.pipe(data)):
                self.assert_reads(cudsp.file_source(path, "wav"), [0.5] * 3)

    def test_a_length_that_is_not_whole_frames(self):
        for spare, flaw in (1, "^$"), (2, "ends within a sample of 4 bytes"):
            data = wav(bytes(40 + spare), 32)
            for path in (self.file("x.wav", data), self.pipe(data)):
                self.assert_reads(cudsp.file_source(path, "wav"), np.zeros(10), flaw)

    def test_rf64_that_is_cut_short(self):
        lengths = b"ds64" + struct.pack("<IQQQI", 28, 472, 400, 200, 0)
        chunks = wav(bytes(200), 16, promised=0xFFFFFFFF)[12:]
        path = self.file("x.wav", b"RF64\xff\xff\xff\xffWAVE" + lengths + chunks)
        self.assert_reads(cudsp.file_source(path), np.zeros(100), "holds 100 .* 200")
        with self.assertRaisesRegex((ValueError, RuntimeError), "RF64 .* not a pipe"):
            cudsp.file_source(self.pipe(path.read_bytes()), "wav")

    def test_a_wav_file_in_a_raw_pipe(self):
        data = wav(bytes(200), 16)
        source = cudsp.file_source(self.pipe(data), "s16")
        self.assert_reads(source, scaled(np.frombuffer(data, "i2")), "is a WAV file")

    def test_a_header_twice_in_a_pipe(self):
        inner = wav(bytes(200), 16)
        source = cudsp.file_source(self.pipe(wav(inner, 16)), "wav")
        self.assert_reads(source, scaled(np.frombuffer(inner, "i2")), "is a WAV file")

    def test_mu_law(self):
        source = cudsp.file_source(self.file("x.wav", wav(b"\x80\xff\0\xff", 8, 1, 7)))
        self.assert_reads(source, np.array([32124, 0, -32124, 0]) / 32768)

    def test_a_length_that_is_wrong_or_unknown(self):
        stored = self.stored("i2", 100)
        for promised, flaw in (
            (400, "holds 100 samples"),
            (3_000_000_000, "holds 100 samples"),
            (0xFFFFFFFF, "^$"),
            (0x80000000, "^$"),
            (0x7FFFF000, "^$"),
        ):
            data = wav(stored.tobytes(), 16, promised=promised)
            for path in (self.file("x.wav", data), self.pipe(data)):
                with self.subTest(promised=promised, path=path.name):
                    self.assert_reads(
                        cudsp.file_source(path, "wav"), scaled(stored), flaw
                    )


if __name__ == "__main__":
    harness.main()
