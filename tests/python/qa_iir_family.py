# SPDX-License-Identifier: GPL-3.0-or-later
"""The IIR blocks in flowgraphs, beside the stock block and the exact answer."""

import itertools

import harness
import numpy as np
from gnuradio import analog, blocks, cudsp, filter, gr
from harness import noise, run
from scipy import signal


def impulse(count):
    return np.eye(1, count, dtype=np.float32)[0]


class DirectForm(harness.TestCase):
    def test_each_type_is_as_accurate_as_stock(self):
        # Stock's own rounding shows in the last design.
        for types, design in itertools.product(
            ["ffd", "ccf", "ccd", "ccc", "ccz"],
            [(2, 0.1), (4, 0.02), (5, 48 / 8000, "high"), (8, 0.01)],
        ):
            b, a = signal.butter(*design)
            if types[2] in "cz":
                b, a = (taps * np.exp(0.7j * np.arange(len(taps))) for taps in (b, a))
            if types[2] in "fc":
                if design[0] > 4:
                    continue  # Unstable, once rounded to floats.
                b, a = (taps.astype({"f": "f4", "c": "c8"}[types[2]]) for taps in (b, a))
            samples = noise(self.rng, 50000, types[0])
            exact = signal.lfilter(b.astype(np.clongdouble), a, samples)
            stock, ours = (
                run(samples, getattr(module, f"iir_filter_{types}")(b, a, False))
                for module in (filter, cudsp)
            )
            self.assert_close(ours, exact, harness.error_db(stock, exact) + 3)

    def test_a_high_order_with_a_low_cut_off(self):
        block = cudsp.iir_filter_ffd(*signal.butter(5, 48, "high", fs=16000), False)
        expected = [0.96996065, -0.05916583, -0.05735732, -0.05558306]
        np.testing.assert_allclose(run(impulse(4), block), expected, atol=1e-7)

    def test_the_feedback_conventions(self):
        impulse = np.array([1, 0, 0], np.float32)
        for arguments, expected in [
            (([1], [1, 0.5]), [1, 0.5, 0.25]),
            (([1], [1, 0.5], False), [1, -0.5, 0.25]),
            (([1], [2, 0.5]), [1, 0.5, 0.25]),
            (([1], [1, 1]), [1, 1, 1]),
            (([1, 2], []), [1, 2, 0]),
            (([], []), [0, 0, 0]),
        ]:
            output = run(impulse, cudsp.iir_filter_ffd(*arguments))
            np.testing.assert_allclose(output, expected, rtol=1e-7)

    def test_any_length(self):
        for count in [1, 8191, 8192, 8193, 100003]:
            block = cudsp.iir_filter_ffd([0.01], [1, -0.99], False)
            output = run(np.ones(count, np.float32), block)
            self.assert_close(output, 1 - 0.99 ** np.arange(1, count + 1), -140)

    def test_only_other_taps_clear_the_state(self):
        block = cudsp.iir_filter_ffd([1], [1, 1])
        exchange, ones = self.start_held("f", block), np.ones(2, np.float32)
        self.assertEqual(list(exchange(ones)), [1, 2])
        block.set_taps([1], [1, 1])
        self.assertEqual(list(exchange(ones)), [3, 4])
        block.set_taps([2], [1, 1])
        self.assertEqual(list(exchange(ones)), [2, 4])


class Emphasis(harness.TestCase):
    def test_matches_stock(self):
        samples = noise(self.rng, 20000, "f")
        for name, arguments in [
            ("fm_deemph", {"fs": 48000}),
            ("fm_deemph", {"fs": 2.4e6, "tau": 50e-6}),
            ("fm_preemph", {"fs": 48000}),
            ("fm_preemph", {"fs": 192e3, "tau": 50e-6, "fh": 20e3}),
            ("fm_preemph", {"fs": 44100, "fh": 30e3}),
        ]:
            ours, stock = (
                run(samples, getattr(m, name)(**arguments)) for m in (cudsp, analog)
            )
            self.assert_close(ours, stock, -140)


class SinglePole(harness.TestCase):
    def test_matches_stock_on_each_element(self):
        for letter, vlen, alpha in itertools.product("fc", [1, 3, 100], [0, 0.3, 1]):
            samples = noise(self.rng, 500 * vlen, letter)
            name = f"single_pole_iir_filter_{2 * letter}"
            ours, stock = (
                run(samples, getattr(m, name)(alpha, vlen), vlen=vlen)
                for m in (cudsp, filter)
            )
            self.assert_close(ours, stock)

    def test_a_slow_average_reaches_its_input(self):
        output = run(
            np.ones(2_000_000, np.float32), cudsp.single_pole_iir_filter_ff(1e-5)
        )
        self.assertAlmostEqual(output[-1], 1, delta=1e-7)

    def test_a_new_alpha_keeps_the_state(self):
        block = cudsp.single_pole_iir_filter_ff(alpha=0.5)
        exchange, ones = self.start_held("f", block), np.ones(2, np.float32)
        self.assertEqual(list(exchange(ones)), [0.5, 0.75])
        block.set_taps(0)
        self.assertEqual(list(exchange(ones)), [0.75, 0.75])
        for alpha in [-0.1, 1.5, float("nan")]:
            with self.assertRaisesRegex(IndexError, "alpha"):
                block.set_taps(alpha)
        block.set_taps(0.5)
        self.assertEqual(list(exchange(ones)), [0.875, 0.9375])


class Sections(harness.TestCase):
    def test_each_element_is_a_channel(self):
        sos = signal.cheby1(6, 1, 0.05, output="sos")
        for letter, (vlen, items) in itertools.product(
            "fc", [(1, 9001), (7, 3000), (65536, 9)]
        ):
            samples = noise(self.rng, items * vlen, letter)
            block = getattr(cudsp, f"sos_filter_{2 * letter}")(sos, vlen)
            exact = signal.sosfilt(sos, samples.reshape(items, vlen), axis=0)
            self.assert_close(run(samples, block, vlen=vlen), exact.ravel())

    def test_takes_rows_in_any_form(self):
        row = [2, 1, 0, 4, -2, 0]
        for sos in [
            [row],
            (tuple(row),),
            row,
            np.array([row]),
            np.array(row, np.float32),
        ]:
            block = cudsp.sos_filter_ff(sos=sos)
            block.set_sos(sos)
            self.assertEqual(block.sos(), [row])
            self.assertEqual(list(run(impulse(3), block)), [0.5, 0.5, 0.25])

    def test_a_first_order_section_in_any_chunks(self):
        sos = signal.bessel(1, 0.5, fs=250, output="sos")
        for chunk in [1, 7, 333]:
            block = cudsp.sos_filter_ff(sos)
            block.set_max_noutput_items(chunk)
            output = run(np.ones(1000, np.float32), block)[[0, 1, 999]]
            np.testing.assert_allclose(
                output, [0.00624404, 0.01865413, 0.99999649], atol=1e-7
            )

    def test_an_elliptic_filter_that_no_direct_form_can_run(self):
        sos = signal.ellip(13, 0.009, 80, 0.05, output="sos")
        output = run(impulse(50000), cudsp.sos_filter_ff(sos))
        self.assertEqual(output.argmax(), 48)
        np.testing.assert_allclose(
            [output.max(), output.sum()], [0.0390051, 1], atol=1e-6
        )

    def test_an_unnormalised_section(self):
        b = [27.26210639724472, -37.770844011587144, 14.561748502365816]
        a = [20.54382514976342, -39.77708440115872, 19.27378936027553]
        output = run(impulse(4), cudsp.sos_filter_ff([b + a]))
        np.testing.assert_allclose(
            output, [1.32702193, 0.73083854, 0.87888373, 1.01604273], atol=1e-7
        )
        ours, stock = (
            run(impulse(9), m.iir_filter_ffd(b, a, False)) for m in (cudsp, filter)
        )
        self.assert_close(ours, stock)

    def test_ten_seconds_of_audio_through_a_mains_notch(self):
        sos = cudsp.design.notch(50, 30, 44100) + cudsp.design.classic(
            "butter", "lowpass", 2, 1000, 44100
        )
        samples = noise(self.rng, 441000, "f")
        self.assert_close(
            run(samples, cudsp.sos_filter_ff(sos)), signal.sosfilt(sos, samples)
        )

    def test_new_sections_take_over_without_a_click(self):
        designs = [signal.butter(*shape, output="sos") for shape in [(2, 0.1), (7, 0.01)]]
        tone = np.cos(0.02 * np.arange(12000)).astype(np.float32)
        old, new = (signal.sosfilt(sos, tone) for sos in designs)
        block = cudsp.sos_filter_ff(designs[0])
        exchange = self.start_held("f", block)
        self.assert_close(exchange(tone[:5000]), old[:5000])
        with self.assertRaises(ValueError):
            block.set_sos([[1, 0, 0, 0, 0, 0]])
        block.set_sos(designs[1])
        share = np.minimum(np.arange(1, 7001) / 512, 1)
        self.assert_close(
            exchange(tone[5000:]), share * new[5000:] + (1 - share) * old[5000:]
        )

    def test_sections_that_have_not_settled_yet_give_way(self):
        block, ones = (
            cudsp.sos_filter_ff([1, 0, 0, 1, 0, 0]),
            np.ones(600_000, np.float32),
        )
        exchange = self.start_held("f", block)
        exchange(ones)
        block.set_sos(signal.butter(4, 4e-6, output="sos"))
        np.testing.assert_array_equal(exchange(ones[:1000]), 1)
        block.set_sos([0.5, 0, 0, 1, 0, 0])
        self.assert_close(
            exchange(ones[:600]), np.maximum(1 - np.arange(1, 601) / 1024, 0.5)
        )

    def test_eight_at_once_beside_a_long_filter(self):
        count = 4096 * (25000 if harness.TARGET == "gpu" else 64)
        period = noise(self.rng, 4096, "f")
        graph, head = gr.top_block(), blocks.head(4, count)
        busy = cudsp.fir_filter_fff(1, noise(self.rng, 100_000, "f"))
        graph.connect(
            harness.source_of(period, repeat=True), head, busy, blocks.null_sink(4)
        )
        sinks = []
        for i in range(8):
            sos = signal.butter(2 * i + 2, 0.3 / 2**i, output="sos")
            sinks.append((sos, blocks.vector_sink_f()))
            tail = blocks.skiphead(4, count - 4096)
            graph.connect(head, cudsp.sos_filter_ff(sos), tail, sinks[-1][1])
        graph.run()
        for sos, sink in sinks:
            self.assert_close(
                sink.data(), signal.sosfilt(sos, np.tile(period, 64))[-4096:]
            )


class Warnings(harness.TestCase):
    def test_each_names_the_likely_mistake(self):
        cases = [
            ("iir_filter_ffd([1], [1, -1.8, 0.81])", "need oldstyle=False"),
            ("iir_filter_ccz([1], [1, 1.8, -0.81], False)", "need oldstyle=True"),
            ("iir_filter_ffd([1], [2, 0.5])", "unnormalised"),
            (
                "iir_filter_ffd([27], [20.5, -39.8, 19.3], False)",
                "unstable, and fbtaps[0]",
            ),
            ("iir_filter_ccf(*signal.butter(5, 0.006, 'high'), False)", "sos_filter"),
            ("iir_filter_ffd([1], [1] + 700 * [0] + [0.6, 0.6])", "unstable"),
            ("sos_filter_ff([[1, 0, 0, 1, 0, 0], [1, 0, 0, 1, 1.8, -0.81]])", "sos[1]"),
            ("fm_deemph(4000)", "too low"),
            ("iir_filter_ffd(*signal.butter(8, 0.01), False)", ""),
            ("iir_filter_ffd([1], [1, 2, -1])", ""),
            ("iir_filter_ffd([1], [1] + 700 * [0] + [1])", ""),
            ("sos_filter_cc([[1, 0, 0, 2, -2, 0]])", ""),
        ]
        program = (
            "import harness, os; from gnuradio import cudsp; from scipy import signal\n"
        )
        program += "".join(f"os.write(2, b'|'); cudsp.{make}\n" for make, _ in cases)
        said = harness.python("-c", program).stderr.split("|")[1:]
        for (make, expected), text in zip(cases, said, strict=True):
            with self.subTest(make):
                self.assertIn(expected, text)
                self.assertEqual(bool(text), bool(expected), text)


if __name__ == "__main__":
    harness.main()
