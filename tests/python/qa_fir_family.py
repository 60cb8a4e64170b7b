# SPDX-License-Identifier: GPL-3.0-or-later
"""The FIR family in flowgraphs, beside the stock blocks and the exact answers."""

import itertools
import tempfile
import threading
from pathlib import Path

import harness
import numpy as np
import pmt
from gnuradio import blocks, cudsp, filter, gr
from gnuradio.fft import window
from gnuradio.filter import firdes, pfb
from harness import noise, run, wide
from scipy import signal
from scipy.io import wavfile

SIX_TYPES = ["ccc", "ccf", "fcc", "fff", "fsf", "scc"]


def upfirdn(taps, samples, up=1):
    return signal.upfirdn(wide(taps), wide(samples), up)[: len(samples) * up]


def mixed(samples, turns):
    return samples * np.exp(-2j * np.pi * turns * np.arange(len(samples)))


class Case(harness.TestCase):
    def data(self, types, tap_count, count=10003):
        taps = noise(self.rng, tap_count, types[2]) * (100 if types[1] == "s" else 1)
        return taps, noise(self.rng, count, types[0])

    def assert_output(self, types, actual, exact):
        if types[1] != "s":
            return self.assert_close(actual, exact)
        # Rounding can carry a value across an integer.
        self.assertEqual(len(actual), len(exact))
        self.assertLessEqual(np.max(np.abs(actual - np.trunc(exact))), 1)
        self.assertLess(np.mean(actual != np.trunc(exact)), 0.01)

    def tags_through(self, block, offsets, count):
        graph, sink = gr.top_block(), blocks.vector_sink_f()
        tags = harness.make_tags(offsets)
        graph.connect(harness.source_of(np.ones(count), 1, tags), block, sink)
        graph.run()
        return [tag.offset for tag in sink.tags()]


class Filters(Case):
    def test_every_name_and_type_gives_the_convolution(self):
        names = [f"fir_filter_{types}" for types in SIX_TYPES]
        names += [f"fft_filter_{types}" for types in ["ccf", "ccc", "fff"]]
        for name, (count, step) in itertools.product(
            names, [(5, 1), (101, 4), (1001, 10), (4097, 1)]
        ):
            types = name[-3:]
            taps, samples = self.data(types, count)
            block = getattr(cudsp, name)(decimation=step, taps=taps)
            exact = upfirdn(taps, samples)[::step][: 10003 // step]
            self.assert_output(types, run(samples, block, out=types[1]), exact)
            self.assertEqual((block.taps(), block.decimation()), (list(taps), step))

    def test_shorts_are_cut_toward_zero_and_wrap(self):
        samples = np.array([0.6, 1.5, -1.5, 40000], np.float32)
        output = run(samples, cudsp.fir_filter_fsf(1, [1]), out="s")
        self.assertEqual(list(output), [0, 1, -1, -25536])

    def test_new_taps_lose_and_repeat_nothing(self):
        samples = noise(self.rng, 4000, "f")
        block = cudsp.fft_filter_fff(1, [1])
        exchange = self.start_held("f", block)
        for i, count in enumerate([5, 21, 5, 900]):
            taps, part = noise(self.rng, count, "f"), slice(1000 * i, 1000 * i + 1000)
            block.set_taps(taps)
            self.assert_close(exchange(samples[part]), upfirdn(taps, samples)[part])

    def test_taps_set_under_load_never_tear(self):
        samples = 1 + self.rng.random(1_000_000, np.float32)
        block = cudsp.fir_filter_fff(1, [1])
        done = threading.Event()

        def retune():
            for taps in itertools.cycle([[-1] + [0] * 9, [1]]):
                if done.wait(0.0002):
                    return
                block.set_taps(taps)

        thread = threading.Thread(target=retune)
        thread.start()
        output = run(samples, blocks.throttle(4, 5e6), block)
        done.set()
        thread.join()
        np.testing.assert_array_equal(np.abs(output), samples)
        self.assertGreater(np.count_nonzero(np.diff(np.sign(output))), 1)

    def test_hilbert_matches_stock(self):
        samples = noise(self.rng, 5000, "f")
        for arguments in [(3,), (64,), (1001, window.WIN_KAISER, 9)]:
            ours, stock = (
                run(samples, module.hilbert_fc(*arguments), out="c")
                for module in (cudsp, filter)
            )
            self.assert_close(ours, stock)

    def test_the_dc_blocker_is_its_formula(self):
        for letter, length, long_form in itertools.product(
            "fc", [1, 2, 32, 1024], [True, False]
        ):
            name, samples = f"dc_blocker_{letter * 2}", noise(self.rng, 20000, letter) + 1
            block = getattr(cudsp, name)(length, long_form)
            delay = getattr(filter, name)(length, long_form).group_delay()
            mean = wide(samples)
            for _ in range(4 if long_form else 2):
                mean = upfirdn(np.ones(length) / length, mean)
            self.assert_close(
                run(samples, block), upfirdn([0] * delay + [1], samples) - mean
            )
            self.assertEqual(block.group_delay(), delay)

    def test_the_dc_blocker_comes_to_rest(self):
        burst = np.concatenate([1e4 * noise(self.rng, 100000, "f"), np.zeros(200000)])
        self.assertFalse(np.any(run(burst, cudsp.dc_blocker_ff(1024))[-1000:]))


class Resamplers(Case):
    def test_interpolators(self):
        for types, (up, count) in itertools.product(
            SIX_TYPES, [(1, 4), (3, 10), (8, 999)]
        ):
            taps, samples = self.data(types, count, 2001)
            block = getattr(cudsp, f"interp_fir_filter_{types}")(up, taps)
            exact = upfirdn(np.pad(taps, (0, up)), samples, up)
            self.assert_output(types, run(samples, block, out=types[1]), exact)
            self.assertEqual(block.taps(), list(np.pad(taps, (0, -count % up))))

    def test_rational_resamplers_start_with_the_filter_full(self):
        for types, (up, down, count) in itertools.product(
            SIX_TYPES, [(2, 1, 6), (3, 2, 100), (6, 4, 50), (1, 4, 131), (147, 160, 3000)]
        ):
            taps, samples = self.data(types, count, 2001)
            block = getattr(cudsp, f"rational_resampler_{types}")(up, down, taps)
            primed = -(-count // up) - 1
            exact = upfirdn(np.pad(taps, (0, up)), samples, up)[primed * up :: down]
            output = run(samples, block, out=types[1])
            self.assert_output(types, output, exact[: (2001 - primed) * up // down])
            self.assertEqual((block.interpolation(), block.decimation()), (up, down))

    def test_automatic_taps_are_stocks(self):
        samples = noise(self.rng, 5000, "c")
        for arguments in [(3, 2), (6, 4), (1, 4), (147, 160), (5, 7, [], 0.3)]:
            ours = cudsp.rational_resampler_ccc(*arguments)
            stock = filter.rational_resampler_ccc(*arguments)
            self.assertEqual(ours.taps(), stock.taps())
            self.assertEqual(ours.interpolation(), stock.interpolation())
            actual = run(samples, ours)
            self.assertAlmostEqual(len(actual), len(run(samples, stock)), delta=3)
            # Stock's own output can be wrong where one call ends.
            taps, up, down = stock.taps(), stock.interpolation(), stock.decimation()
            exact = signal.upfirdn(taps, harness.wide(samples), up)[
                len(taps) - up :: down
            ]
            self.assert_close(actual, exact[: len(actual)])

    def test_no_tag_is_lost_in_short_calls(self):
        block = cudsp.rational_resampler_fff(5, 1)
        block.set_max_noutput_items(16)
        offsets = range(0, 7500, 25)
        self.assertEqual(
            self.tags_through(block, offsets, 8000), [5 * t for t in offsets]
        )

    def test_arbitrary_resamplers_match_stock(self):
        getters = "taps taps_per_filter interpolation_rate decimation_rate"
        getters += " fractional_rate group_delay phase"
        for types, rate, size in itertools.product(
            ["ccf", "fff", "ccc"], [0.0371, 0.9187, 1, 2.4], [32, 10]
        ):
            taps, samples = self.data(types, 333, 20000)
            ours, stock = (
                getattr(module, f"pfb_arb_resampler_{types}")(rate, taps, size)
                for module in (cudsp, filter)
            )
            for getter in getters.split():
                self.assertEqual(
                    getattr(ours, getter)(), getattr(stock, getter)(), getter
                )
            self.assertAlmostEqual(ours.phase_offset(1, 8), stock.phase_offset(1, 8), 5)
            actual = run(samples, ours)
            self.assertAlmostEqual(len(actual), 20000 * rate, delta=1 + rate)
            # Stock can spin for ever on the last samples of a stream, so it gets more.
            head = blocks.head(samples.itemsize, len(actual))
            self.assert_close(actual, run(np.tile(samples, 2), stock, head))

    def test_automatic_taps_for_an_arbitrary_rate(self):
        block = cudsp.pfb.arb_resampler_ccf(0.3)
        self.assertEqual(block.taps(), pfb.arb_resampler_ccf(0.3).pfb.taps())

    def test_the_rate_may_drop_to_its_limit(self):
        block = cudsp.pfb_arb_resampler_fff(1, [1], 1)
        exchange, ramp = self.start_held("f", block), np.arange(2**18, dtype=np.float32)
        exchange(ramp[:10])
        block.set_rate(2**-16)
        self.assertEqual(list(exchange(ramp, 4)), list(ramp[:: 2**16]))

    def test_a_new_rate_or_phase_takes_over_at_one_sample(self):
        # A triangle interpolates linearly, so a ramp gives back each output's time.
        block = cudsp.pfb_arb_resampler_fff(
            2, signal.windows.bartlett(65)[:-1].tolist() + [0]
        )
        exchange, ramp = self.start_held("f", block), np.arange(300, dtype=np.float32)
        np.testing.assert_allclose(exchange(ramp[:100], 200)[2:], np.arange(198) / 2)
        block.set_rate(0.5)
        times = exchange(ramp[100:200], 50, harness.make_tags([110, 151]))
        np.testing.assert_allclose(times, np.arange(99, 199, 2))
        self.assertEqual([tag.offset for tag in exchange.sink.tags()], [205, 226])
        block.set_phase(np.pi + 0.01)
        self.assertAlmostEqual(block.phase(), np.pi, 5)
        np.testing.assert_allclose(exchange(ramp[200:], 49), np.arange(199.5, 297, 2))


class Translators(Case):
    def test_every_type_is_the_formula(self):
        for types in ["ccc", "ccf", "fcc", "fcf", "scc", "scf"]:
            taps, samples = self.data(types, 241)
            name = f"freq_xlating_fir_filter_{types}"
            exact = upfirdn(taps, mixed(samples, 250 / 2400))[:10000:10]
            exact *= np.exp(-2j * np.pi * 250 / 2400 * 120)
            block = getattr(cudsp, name)(10, taps, 250e3, 2.4e6)
            self.assert_close(run(samples, block, out="c"), exact)
            self.assertEqual(block.center_freq(), 250e3)
            stock = getattr(filter, name)(10, taps, 250e3, 2.4e6)
            self.assertLess(harness.error_db(run(samples, stock, out="c"), exact), -60)

    def test_the_fft_form_has_no_constant_phase(self):
        taps, samples = self.data("ccc", 100)
        block = cudsp.freq_xlating_fft_filter_ccc(4, taps, -1e5, 1e6)
        self.assert_close(
            run(samples, block), upfirdn(taps, mixed(samples, -0.1))[:10000:4]
        )

    def test_an_exact_tone_never_drifts(self):
        tone = np.conj(mixed(np.ones(200), 0.455)).astype(np.complex64)
        for most_outputs in [777, 10**6]:
            block = cudsp.freq_xlating_fir_filter_ccf(100, [1], 9.1e6, 20e6)
            block.set_max_noutput_items(most_outputs)
            graph, sink = gr.top_block(), blocks.vector_sink_c()
            source = harness.source_of(np.tile(tone, 100), repeat=True)
            graph.connect(source, blocks.head(8, 40_000_000), block, sink)
            graph.run()
            self.assert_close(sink.data(), np.ones(400_000))

    def test_the_stopband_survives_tuning(self):
        taps = signal.firwin(2001, 0.01, window=("kaiser", 14))
        tone = np.conj(mixed(np.ones(60000), 0.455 + 0.02)).astype(np.complex64)
        output = run(tone, cudsp.freq_xlating_fir_filter_ccf(100, taps, 9.1e6, 20e6))
        self.assertLess(20 * np.log10(np.std(output[30:])), -120)

    def test_waiting_messages_cost_one_retune(self):
        block = cudsp.freq_xlating_fir_filter_ccf(1, [1] * 241, 0, 1e6)
        exchange = self.start_held("c", block)
        for centre in range(1, 2001):
            block.to_basic_block()._post(
                pmt.intern("freq"), pmt.to_pmt({"freq": centre / 1})
            )
        harness.wait_until(lambda: block.center_freq() == 2000)
        exchange(np.ones(10, np.complex64))
        self.assertEqual(harness.tags_of(exchange.sink), [(0, "freq", "2000")])

    def test_a_retune_is_continuous_and_tagged(self):
        block = cudsp.freq_xlating_fir_filter_ccf(
            1, firdes.low_pass(1, 1, 0.2, 0.1), 0, 1e3
        )
        exchange, ones = self.start_held("c", block), np.ones(100, np.complex64)
        outputs = [exchange(ones)[50:]]
        key = pmt.intern("freq")
        for centre, message in [
            (1.5, None),
            (2.5, pmt.cons(key, pmt.from_double(2.5))),
            (-3.0, pmt.to_pmt({"freq": -3.0})),
        ]:
            if message is None:
                block.set_center_freq(centre)
            else:
                block.to_basic_block()._post(key, pmt.to_pmt({"freq": float("nan")}))
                block.to_basic_block()._post(key, message)
                harness.wait_until(lambda wanted=centre: block.center_freq() == wanted)
            outputs.append(exchange(ones))
        output = np.concatenate(outputs)
        steps = np.angle(output[1:] / output[:-1])
        expected = -2e-3 * np.pi * np.repeat([0, 1.5, 2.5, -3], [50, 100, 100, 99])
        # A symmetric filter's delay turns the old frequency's phase once at each retune.
        np.testing.assert_allclose(
            np.delete(steps - expected, [49, 149, 249]), 0, atol=1e-5
        )
        self.assertEqual(
            harness.tags_of(exchange.sink),
            [(100, "freq", "1.5"), (200, "freq", "2.5"), (300, "freq", "-3")],
        )

        stock = filter.freq_xlating_fir_filter_ccf(1, block.taps(), 0, 1e3)
        exchange = self.start_held("c", stock)
        exchange(ones)
        stock.set_center_freq(1.5)
        self.assertLess(harness.error_db(outputs[1], exchange(ones)), -90)


class Convolvers(Case):
    def test_every_type_and_partition(self):
        for types, partition in itertools.product(["fff", "ccf", "ccc"], [0, 100]):
            taps, samples = self.data(types, 5000)
            block = getattr(cudsp, f"convolver_{types}")(taps, partition)
            self.assert_close(run(samples, block), upfirdn(taps, samples))

    def test_a_response_set_during_a_fade_waits(self):
        block = cudsp.convolver_fff([1], 64)
        exchange, ones = self.start_held("f", block), np.ones(2, np.float32)
        self.assertEqual(list(exchange(ones)), [1, 1])
        block.fade_to([5], 4)
        self.assertEqual(list(exchange(ones)), [2, 3])
        block.fade_to([1], 2)
        self.assertEqual(list(exchange(ones)) + list(exchange(ones)), [4, 5, 3, 1])

    def test_a_much_longer_response_finds_its_history(self):
        taps, samples = self.data("fff", 96000, 110000)
        block = cudsp.convolver_fff([1])
        exchange = self.start_held("f", block)
        exchange(samples[:100000])
        block.set_taps(taps)
        exact = signal.fftconvolve(wide(samples), wide(taps))[100000:110000]
        self.assert_close(exchange(samples[100000:]), exact)

    def test_a_matrix_sums_its_paths(self):
        for types in ["fff", "ccf", "ccc"]:
            first, left = self.data(types, 3000)
            second, right = self.data(types, 20)
            block = getattr(cudsp, f"matrix_convolver_{types}")([[[1], []]] * 3)
            taps = [[first, second], [[], first], [[], []]]
            block.set_taps(taps)
            self.assertEqual(block.taps(), [[list(t) for t in row] for row in taps])
            outputs = harness.run_ports(block, [left, right], 3)
            self.assert_close(outputs[0], upfirdn(first, left) + upfirdn(second, right))
            self.assert_close(outputs[1], upfirdn(first, right))
            self.assert_close(outputs[2], 0 * left)

    def test_responses_from_files(self):
        impulse = np.array([1, 0, 0], np.float32)
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "räum 1.WAV")
            for frames in [np.int16([16384, -8192]), np.float32([0.5, -0.25])]:
                wavfile.write(path, 48000, frames)
                for name in [path, str(path)]:
                    output = run(impulse, cudsp.convolver_fff(name, 64))
                    self.assertEqual(list(output), [0.5, -0.25, 0])

            wavfile.write(path, 48000, np.float32([[1, 2, 3, 4]]))
            self.assertEqual(cudsp.read_response(path), [[1], [2], [3], [4]])
            block = cudsp.matrix_convolver_fff(path, inputs=2)
            self.assertEqual(block.taps(), [[[1], [3]], [[2], [4]]])
            with self.assertRaisesRegex(ValueError, "has 4 channels"):
                cudsp.convolver_fff(path)
            with self.assertRaisesRegex(ValueError, "inputs must divide"):
                cudsp.matrix_convolver_fff(path, inputs=3)

            wavfile.write(path, 48000, np.ones(100, np.int16))
            whole = path.read_bytes()
            for data, cause in [
                (whole[:-2], "cut short: it holds 99 samples"),
                (whole + bytes(9800), "its header counts 100 of 5000"),
            ]:
                path.write_bytes(data)
                with self.assertRaisesRegex(RuntimeError, cause):
                    cudsp.convolver_fff(path)

            path.write_bytes(path.read_bytes()[:20])
            with self.assertRaisesRegex(RuntimeError, f"{path} is not a readable WAV"):
                cudsp.convolver_fff(path)
            with self.assertRaisesRegex(RuntimeError, "missing.wav: No such file"):
                cudsp.convolver_fff(Path(folder, "missing.wav"))


if __name__ == "__main__":
    harness.main()
