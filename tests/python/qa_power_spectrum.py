# SPDX-License-Identifier: GPL-3.0-or-later
"""The power spectra in flowgraphs, beside scipy and the stock blocks."""

import itertools

import harness
import numpy as np
from gnuradio import blocks, cudsp, gr
from gnuradio.fft import logpwrfft
from harness import noise
from scipy import signal


def spectra(samples, block):
    bins = block.output_signature().sizeof_stream_item(0) // 4
    return harness.run_large(samples, block, out="f4", out_vlen=bins).reshape(-1, bins)


class PowerSpectrum(harness.TestCase):
    def test_is_scaled_as_welch_is(self):
        for letter, (size, overlap), rate in itertools.product(
            "cf", [(1024, 512), (75, 0), (8192, 100)], [0, 48e3]
        ):
            window, hop = signal.get_window("hann", size), size - overlap
            samples = noise(self.rng, overlap + 2 * 9 * hop + 8 * hop, letter)
            make = getattr(cudsp, f"power_spectrum_{letter}f")
            output = spectra(
                samples, make(size, window, 9, overlap, samp_rate=rate, shift=False)
            )
            self.assertEqual(len(output), 2)
            _, exact = signal.welch(
                harness.wide(samples[9 * hop : 18 * hop + overlap]),
                rate or 1,
                window,
                noverlap=overlap,
                detrend=False,
                return_onesided=letter == "f",
                scaling="density" if rate else "spectrum",
            )
            self.assert_close(output[1], exact)

    def test_peak_hold_in_decibels(self):
        tone = np.exp(2j * np.pi * 5 / 64 * np.arange(64))
        samples = np.concatenate([tone * level for level in [0.1, 10, 1, 0, 0, 0]])
        block = cudsp.power_spectrum_cf(64, [], 3, peak_hold=True, decibels=True)
        loud, silent = spectra(samples.astype("c8"), block)
        self.assertEqual(loud.argmax(), 32 + 5)
        self.assertAlmostEqual(loud.max(), 20, places=4)
        np.testing.assert_allclose(silent, -379.3, atol=0.01)

    def test_a_polyphase_window_keeps_a_tone_in_its_channels(self):
        window = signal.firwin(8 * 256, 1 / 256, window=("kaiser", 9))
        tone = np.exp(2j * np.pi * 20.5 / 256 * np.arange(256 * 17)).astype("c8")
        (output,) = spectra(tone, cudsp.power_spectrum_cf(256, window, 10, shift=False))
        np.testing.assert_allclose(output[20:22], 0.25, rtol=0.01)
        self.assertLess(np.delete(output, [20, 21]).max(), 1e-9)

    def test_an_average_longer_than_any_buffer(self):
        size, averages = (512, 10**6) if harness.TARGET == "gpu" else (16, 10**6)
        frame = noise(self.rng, size, "c")
        graph, sink = gr.top_block(), blocks.vector_sink_f(size)
        graph.connect(
            harness.source_of(frame, size, repeat=True),
            blocks.head(8 * size, averages),
            blocks.vector_to_stream(8, size),
            cudsp.power_spectrum_cf(size, [], averages, shift=False),
            sink,
        )
        graph.run()
        self.assert_close(sink.data(), np.abs(np.fft.fft(frame) / size) ** 2)

    def test_tags_go_to_the_output_that_their_sample_is_in(self):
        graph, sink = gr.top_block(), blocks.vector_sink_f(8)
        source = harness.source_of(
            np.ones(100, "c8"), tags=harness.make_tags([0, 23, 24, 71])
        )
        graph.connect(source, cudsp.power_spectrum_cf(8, [], 3), sink)
        graph.run()
        self.assertEqual([tag[0] for tag in harness.tags_of(sink)], [0, 0, 1, 2])

    def test_a_change_begins_a_new_average(self):
        block = cudsp.power_spectrum_cf(1, [], 4)
        exchange = self.start_held("c", block, out="f")
        self.assertEqual(list(exchange(np.array([1, 1, 1, 1, 9], "c8"), 1)), [1])
        harness.wait_until(lambda: block.nitems_read(0) == 5)
        block.set_averages(2)
        self.assertEqual(list(exchange(np.array([1, 3, 2], "c8"), 1)), [5])
        block.set_averages(2)
        with self.assertRaisesRegex(ValueError, "window must keep"):
            block.set_window([1, 1])
        self.assertEqual(list(exchange(np.array([4], "c8"), 1)), [10])
        block.set_peak_hold(True)
        block.set_overlap(-1)
        self.assertEqual(list(exchange(np.array([9, 2, 9, 1], "c8"), 1)), [4])

    def test_an_early_overlap_waits_for_a_whole_frame(self):
        block = cudsp.power_spectrum_cf(4, [], shift=False)
        source, sink = harness.HeldSource("c"), blocks.vector_sink_f(4)
        self.start(source, block, sink)
        source.feed(np.ones(1, "c8"))
        harness.wait_until(lambda: block.nitems_read(0) == 1)
        block.set_overlap(3)
        source.feed(np.ones(4, "c8"))
        harness.wait_until(lambda: sink.nitems_read(0) >= 2)
        self.assertEqual(list(sink.data()), [1, 0, 0, 0] * 2)

    def test_an_average_goes_on_after_unlock(self):
        block = cudsp.power_spectrum_cf(2, [], 3, shift=False)
        source, sink = harness.HeldSource("c"), blocks.vector_sink_f(2)
        graph = self.start(source, block, sink)
        source.feed(np.array([1, 1, 2], "c8"))
        harness.wait_until(lambda: block.nitems_read(0) == 3)
        graph.lock()
        graph.unlock()
        source.feed(
            np.array([2, 2, 2, 1, 1, 1, 1, 1, 1], "c8"), harness.make_tags([2, 3])
        )
        harness.wait_until(lambda: sink.nitems_read(0) >= 2)
        np.testing.assert_allclose(sink.data(), [3, 0, 1, 0], rtol=1e-6)
        self.assertEqual([tag[0] for tag in harness.tags_of(sink)], [0, 1])


class LogPowerFft(harness.TestCase):
    def test_matches_stock(self):
        for letter, size, frame_rate, average in itertools.product(
            "cf", [64, 100], [1e3, 70], [False, True]
        ):
            samples = noise(self.rng, 20000, letter)
            arguments = {
                "sample_rate": 48e3,
                "fft_size": size,
                "ref_scale": 3,
                "frame_rate": frame_rate,
                "avg_alpha": 0.2,
                "average": average,
                "shift": average,
            }
            ours, stock = (
                getattr(m, f"logpwrfft_{letter}")(**arguments) for m in (cudsp, logpwrfft)
            )
            # As amplitudes, since a deep null is uncertain in decibels.
            self.assert_close(
                *(10 ** (spectra(samples, b).ravel() / 20) for b in (ours, stock)), -100
            )

    def test_setters_and_getters_match_stock(self):
        both = [m.logpwrfft_c(1e6, 256, 2, 30, 0.5, False) for m in (cudsp, logpwrfft)]
        for setter, value in [
            ("set_sample_rate", 2e6),
            ("set_vec_rate", 1 / 3000),
            ("set_decimation", 7.4),
            ("set_average", True),
            ("set_avg_alpha", 0.1),
        ]:
            for block in both:
                getattr(block, setter)(value)
            for getter in [
                "sample_rate",
                "decimation",
                "frame_rate",
                "average",
                "avg_alpha",
            ]:
                self.assertEqual(*(getattr(block, getter)() for block in both))


if __name__ == "__main__":
    harness.main()
