# SPDX-License-Identifier: GPL-3.0-or-later
"""A damaged file is read rightly, or refused with a message, and either one quickly.

CUDSP_TEST_MUTATIONS sets the number for each parser.
"""

import json
import os
import struct
import time
import warnings

import harness
import numpy as np
import qa_taps_files as taps
import yaml
from gnuradio import blocks, cudsp, gr
from gnuradio.cudsp import convert
from gnuradio.cudsp.programs.taps_files import read_sections, read_taps
from mutations import mutated_bytes, mutated_tree, pick
from qa_convert import RECEIVER, block, chain, flowgraph
from qa_file_source import FileCase, scaled, wav

FIRST = harness.graph_seeds(1).start
SEEDS = range(FIRST, FIRST + int(os.environ.get("CUDSP_TEST_MUTATIONS", "400")))
MOST_SECONDS = 2  # Of this thread's own time.

TAPS_TEXTS = [
    taps.DESIGN_TOOL_FIR,
    taps.DESIGN_TOOL_IIR,
    taps.FCF_SECTIONS,
    "0,25\n-0,5\n1\n",
    "const float taps[3] = {0.25f, -0.5f,\n 1e-3f}; // three\n",
    "real;imag\n0.5;0.25\n-1;2\n",
    "b = array([(0.5+1j), 0.25 - 2i])\na = [1 -0.5]\n",
    "b0,b1,b2,a0,a1,a2\n1,2,1,1,-0.5,0.25\n",
]
METADATA = {
    "global": {
        "core:datatype": "ci16_le",
        "core:sample_rate": 1e6,
        "core:num_channels": 2,
        "core:offset": 10,
        "core:trailing_bytes": 8,
        "core:dataset": "x.sigmf-data",
    },
    "captures": [
        {"core:sample_start": 10, "core:datetime": "2021-06-18T23:17:51.25+01:00"},
        {"core:sample_start": 30, "core:frequency": 1e8, "core:header_bytes": 16},
    ],
    "annotations": [{"core:sample_start": 12, "core:sample_count": 5}],
}
DETOUR = flowgraph(
    [
        block("filter", "cudsp_fir_filter_xxx", type="ccf", device="1"),
        block("out", "virtual_sink", stream_id="s"),
        block("in", "virtual_source", stream_id="s"),
        block("skipped", "blocks_copy", "bypassed"),
        block("delay", "blocks_delay"),
    ],
    chain("filter", "out") + chain("in", "skipped", "delay"),
)


def first_channel(source):
    """The other channels stay unconnected, since there may be thousands."""
    graph, sink = gr.top_block(), harness.sink_for("fc"[source.info().is_complex])
    size = sink.input_signature().sizeof_stream_item(0)
    graph.connect(source, blocks.head(size, 10**6), sink)
    harness.run_in_time(graph)
    return np.array(sink.data())


class Parsers(FileCase):
    def attempt(self, parse, name, data, refusals=ValueError):
        """None if it is refused, by a message that names the file."""
        path, started = self.file(name, data), time.thread_time()
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("error", RuntimeWarning)
                return parse(str(path))
        except refusals as refusal:
            self.assertIn(str(self.folder), str(refusal))
            return None
        finally:
            self.assertLess(time.thread_time() - started, MOST_SECONDS)

    def fuzz(self, check):
        """`check(rng)` says whether its file was accepted. Some must be, and some not."""
        outcomes = set()
        for seed in SEEDS:
            with self.subTest(seed=seed):
                outcomes.add(bool(check(np.random.default_rng(seed))))
        self.assertEqual(outcomes, {False, True})

    def check_taps(self, name, data, reader=read_taps):
        if found := self.attempt(reader, name, data):
            for values in filter(np.ndim, vars(found).values()):
                self.assertTrue(values.size and np.isfinite(values).all(), found)
        return found

    def check_recording(self, name, data):
        """Gives its description and first channel, or None."""
        source = self.attempt(cudsp.file_source, name, data, (ValueError, RuntimeError))
        if not source:
            return None
        info, samples = source.info(), first_channel(source)
        self.assertTrue(len(samples) == min(info.length, 10**6) or source.flaw())
        return info, samples, source.flaw()

    def check_flowgraph(self, data, swap=convert.to_cudsp):
        def converted(path):
            document = convert.Document(path)
            swap(document)
            convert.crossings(document)
            return document.text().encode()

        if text := self.attempt(converted, "x.grc", data):
            self.assertTrue(
                self.attempt(converted, "x.grc", text), "it cannot be read back"
            )
        return text


class Mutations(Parsers):
    def test_taps_files(self):
        def check(rng):
            name, data = "x.txt", pick(rng, TAPS_TEXTS).encode()
            if rng.random() < 0.2:
                name, data = "x.npy", taps.npy(pick(rng, [taps.TAPS, taps.SECTIONS]))
            reader = pick(rng, [read_taps, read_taps, read_sections])
            return self.check_taps(name, mutated_bytes(rng, data), reader)

        self.fuzz(check)

    def test_sigmf_metadata(self):
        stored = self.stored("i2", 400)
        self.file("x.sigmf-data", stored.tobytes())

        def check(rng):
            data = json.dumps(mutated_tree(rng, METADATA)).encode()
            data = mutated_bytes(rng, data) if rng.random() < 0.3 else data
            if not (found := self.check_recording("x.sigmf-meta", data)):
                return False
            (info, samples, _), fields = found, json.loads(data)["global"]
            self.assertEqual(info.channels, fields.get("core:num_channels") or 1)
            self.assertEqual(
                info.sample_rate,
                fields.get("core:sample_rate") and float(fields["core:sample_rate"]),
            )
            if info.datatype == "ci16_le" and info.files[0].endswith("data"):
                self.assertLessEqual(len(samples) * 4 * info.channels, stored.nbytes)
            return True

        self.fuzz(check)

    def test_wav_headers(self):
        body = self.rng.bytes(240)

        def check(rng):
            bits, encoding = pick(rng, [(16, 1), (16, 1), (24, 1), (32, 3), (8, 7)])
            whole = wav(body, bits, pick(rng, [1, 2]), encoding)
            head = mutated_bytes(rng, whole[: -len(body)])
            if not (found := self.check_recording("x.wav", head + body)):
                return False
            info, samples, flaw = found
            self.assertTrue(
                len(samples) or flaw or 0 < sum(head[-4:]) < 240, "silently empty"
            )
            if info.datatype == "ri16_le" and head.find(b"data") == len(head) - 8:
                right = scaled(np.frombuffer(body, "i2"))[:: info.channels]
                self.assert_close(samples, right[: len(samples)])
            return True

        self.fuzz(check)

    def test_flowgraphs(self):
        def check(rng):
            graph, in_bytes = pick(rng, [RECEIVER, DETOUR]), rng.random() < 0.5
            data = yaml.dump(graph if in_bytes else mutated_tree(rng, graph)).encode()
            data = mutated_bytes(rng, data) if in_bytes else data
            return self.check_flowgraph(
                data, pick(rng, [convert.to_cudsp, convert.to_stock])
            )

        self.fuzz(check)


class Findings(Parsers):
    def test_long_runs_in_a_taps_file(self):
        for run in (
            b" ",
            b"9",
            b",",
            b"(",
            b"/* ",
            b"a ",
            b"1 +",
            b"1e",
            b"(1",
            b"#a",
            b"[",
            b"=",
            b"\n",
            b"# b\n",
        ):
            for text in b"x%sy", b"1 +%sy", b"b = %s", b"restype%s":
                with self.subTest(run=run, text=text):
                    self.check_taps("x.txt", text % (run * 50000))

    def test_taps_files_to_refuse(self):
        array = taps.npy(taps.TAPS)
        for name, data in (
            ("x.npy", array.replace(b"(4,)", b"(4, ")),
            ("x.npy", array.replace(b"<f8", b",f8")),
            ("x.npy", array.replace(b"(4,), }" + b" " * 14, b"(%d,), }" % 10**14)),
            ("x.txt", b"sos 1 2 1 1 0 0\ng 1e308 1e308"),
            ("x.txt", b"sos 1e308 2 1 1 0 0\ng 10"),
            ("x.txt", b"sos 1 2 1 1 0 0\ng 1j"),
        ):
            with self.subTest(data=data):
                self.assertIsNone(self.check_taps(name, data))

    def test_flowgraphs_to_refuse(self):
        whole = yaml.dump(RECEIVER).encode()
        # Each alias doubles the text of a parameter.
        doubling = b"".join(
            b"k%d: &k%d [*k%d, *k%d]\n" % (i + 1, i + 1, i, i) for i in range(24)
        )
        for data in (
            b"options: " + b"[" * 5000,
            b"options: !!int x",
            b"options: !!timestamp x",
            b"options: !!bool x",
            b'options: !!int ""',
            b"k0: &k0 x\n" + doubling + whole.replace(b"- '0'", b"- *k24", 1),
        ):
            with self.subTest(data=data[:30]):
                self.assertIsNone(self.check_flowgraph(data))

    def test_a_long_chain_of_bypassed_blocks(self):
        names = [f"b{i}" for i in range(1100)]
        ends = [block(name, "fir_filter_xxx") for name in ("first", "last")]
        passed = [{**block(name, "x"), "states": {"state": "bypassed"}} for name in names]
        graph = flowgraph(ends + passed, chain("first", *names, "last"))
        document = convert.Document(self.file("x.grc", json.dumps(graph).encode()))
        convert.to_cudsp(document)
        self.assertEqual(convert.crossings(document), [])

    def test_deeply_nested_metadata(self):
        self.file("x.sigmf-data", b"ab")
        nest = b"[" * 10**6 + b"]" * 10**6
        data = b'{"global": {"core:datatype": "ri8", "x": %s}}' % nest
        self.assertEqual(len(self.check_recording("x.sigmf-meta", data)[1]), 2)

    def test_a_wav_file_whose_recorder_never_wrote_its_lengths(self):
        stored = self.stored("i2", 100)
        whole = wav(stored.tobytes(), 16, promised=0)
        for total in 0, 8, 36, 236:
            with self.subTest(total=total):
                data = b"RIFF" + struct.pack("<I", total) + whole[8:]
                _, samples, _ = self.check_recording("x.wav", data)
                self.assert_close(samples, scaled(stored))


if __name__ == "__main__":
    harness.main()
