# SPDX-License-Identifier: GPL-3.0-or-later
"""Our blocks beside stock blocks that are slow, stalled or particular."""

import threading
import time

import harness
import numpy as np
import resources
from gnuradio import blocks, cudsp, filter, gr


class StalledSink(gr.sync_block):
    def __init__(self):
        super().__init__("stalled", [np.float32], None)
        self.running = threading.Event()
        self.running.set()

    def work(self, inputs, _):
        self.running.wait()
        return len(inputs[0])


class Neighbours(harness.TestCase):
    def test_readers_with_history_or_a_multiple_finish(self):
        count, size = 3_000_000, gr.sizeof_gr_complex
        readers = {
            3_000_000: filter.fir_filter_ccf(1, [0.01] * 101),
            2_999_880: filter.fft_filter_ccf(1, [0.01] * 101),
            2_999_296: blocks.stream_to_vector(size, 1024),
        }
        for expected, reader in readers.items():
            graph, ours = gr.top_block(), cudsp.fir_filter_ccf(1, [1, 2])
            sink = blocks.null_sink(reader.output_signature().sizeof_stream_item(0))
            source = blocks.null_source(size)
            graph.connect(source, blocks.head(size, count), ours, reader, sink)
            graph.run()
            self.assertEqual(reader.nitems_read(0), expected)

    def test_a_custom_buffer_beside_readers_with_history(self):
        x = np.arange(1, 5001, dtype=np.float32)
        for delay, others in (0, [filter.fir_filter_fff(1, [1] * 4)]), (5, []):
            graph, custom = gr.top_block(), blocks.host_buffer_copy(1)
            sink = blocks.vector_sink_f()
            graph.connect(harness.source_of(x), custom)
            graph.connect(custom, cudsp.delay(4, delay), blocks.head(4, 9000), sink)
            for other in others:
                graph.connect(custom, other, blocks.null_sink(4))
            harness.run_in_time(graph)
            self.assert_close(sink.data(), np.r_[np.zeros(delay), x])

    def test_a_custom_buffer_on_either_side_survives_unlock(self):
        source, sink = harness.HeldSource("f"), blocks.vector_sink_f()
        before, after = (blocks.host_buffer_copy(1) for _ in range(2))
        graph = self.start(source, before, cudsp.multiply_const_ff(2), after, sink)
        for _ in range(3):
            x = harness.noise(self.rng, 50001, "f")
            source.feed(x)
            harness.wait_until(lambda: sink.nitems_read(0) >= 50001)
            with harness.locked(graph):
                self.assert_close(sink.data(), 2 * x)
                sink.reset()

    def test_a_sum_that_is_connected_under_lock(self):
        source, sink = harness.HeldSource("f"), blocks.vector_sink_f()
        graph = self.start(source, blocks.null_sink(4))
        with harness.locked(graph):
            graph.connect(source, cudsp.integrate_ff(4), sink)
        source.feed(np.arange(16, dtype=np.float32))
        harness.wait_until(lambda: sink.nitems_read(0) >= 4)
        self.assertEqual(sink.data(), [6, 22, 38, 54])

    def test_a_diamond_with_a_long_filter_survives_unlock(self):
        for first in [blocks.copy(4), cudsp.fft_filter_fff(1, [1])]:
            add, sink = blocks.add_ff(), blocks.null_sink(4)
            chain = [cudsp.fir_filter_fff(500, [0.1] * 40000), blocks.repeat(4, 500)]
            graph = gr.top_block()
            graph.connect(blocks.null_source(4), first, *chain, add, sink)
            graph.connect(first, (add, 1))
            graph.start()
            graph.lock()
            graph.unlock()
            harness.wait_until(lambda sink=sink: sink.nitems_read(0) > 1e6)
            graph.stop()
            graph.wait()
            self.assertGreater(add.nitems_written(0), 1e6)

    def test_old_tags_do_not_pile_up_in_a_ring(self):
        """It is fed by pieces, since the tags of unread items take memory as well."""
        source, sink = harness.HeldSource("f"), blocks.null_sink(4)
        tagger = blocks.stream_to_tagged_stream(4, 1, 10, "tenth")
        self.start(source, tagger, cudsp.add_const_ff(1), sink)
        piece, fed, readings = np.ones(10_000, np.float32), 0, []
        for count in 5e5, 2e6:
            while fed < count:
                source.feed(piece)
                fed += len(piece)
                harness.wait_until(lambda fed=fed: sink.nitems_read(0) >= fed)
            readings.append(resources.held()["heap bytes"])
        self.assertLess(readings[1] - readings[0], 5e6)  # All of them would take 40 MB.

    def queued_before_a_slow_sink(self, module, length, taps):
        source, sink = blocks.null_source(4), blocks.throttle(4, 48000)
        chain = [module.fir_filter_fff(1, [0.1] * taps) for _ in range(length)]
        self.start(source, *chain, sink)
        peak = 0
        for _ in range(100):
            time.sleep(0.01)
            peak = max(peak, source.nitems_written(0) - sink.nitems_read(0))
        return peak

    def test_a_slow_sink_queues_at_most_twice_stocks_signal(self):
        for shape in [(1, 65), (6, 65), (1, 16000)]:
            self.assertLessEqual(
                self.queued_before_a_slow_sink(cudsp, *shape),
                2 * self.queued_before_a_slow_sink(filter, *shape),
            )

    if harness.BACKEND == "gpu":

        def test_a_paced_source_rides_out_a_stalled_reader(self):
            radio, sink = blocks.throttle(4, 500e3), StalledSink()
            self.start(blocks.null_source(4), radio, cudsp.fir_filter_fff(1, [1]), sink)
            self.addCleanup(sink.running.set)
            harness.wait_until(lambda: sink.nitems_read(0) > 400e3)
            sink.running.clear()
            harness.wait_until(
                lambda: radio.nitems_written(0) > sink.nitems_read(0) + 1e6
            )
            self.assertGreater(radio.nitems_written(0) - sink.nitems_read(0), 1e6)


if __name__ == "__main__":
    harness.main()
