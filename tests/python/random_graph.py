# SPDX-License-Identifier: GPL-3.0-or-later
"""Seeded random flowgraphs, each built from our blocks or as its all-stock twin."""

from collections.abc import Callable
from dataclasses import dataclass

import harness
import numpy as np
from gnuradio import blocks, cudsp, fft, filter, gr
from scipy import signal


@dataclass
class Node:
    """`make(ours)` gives a chain of blocks; `length(n, resumed)` its output count."""

    inputs: list[int]
    make: Callable
    length: Callable = lambda n, resumed: n
    rate: int = 1  # The decimation since the source.


class Wrapped(gr.hier_block2):
    def __init__(self, size, chain):
        ports = gr.io_signature(1, 1, size)
        super().__init__("wrapped", ports, ports)
        self.chain = chain
        self.connect(self, *chain, self)


class RandomGraph:
    """Node 0 is the source. Nodes with the same rate can be added, to close a diamond.

    With `locks`, the graph is for use with lock() and unlock(). Otherwise every diamond's
    sides are equally long, since stock itself ends unequal ones at a random point.
    """

    def __init__(self, seed, locks=False):
        self.rng = np.random.default_rng(seed)
        self.locks = locks
        self.letter = self.rng.choice(["c", "f"])
        self.size = 8 if self.letter == "c" else 4
        self.nodes = [Node([], lambda ours: [])]
        self.linear = self.chance(0.2)
        for _ in range(self.rng.integers(1, 9)):
            self.grow()

    def chance(self, probability):
        return self.rng.random() < probability

    def grow(self):
        last = len(self.nodes) - 1
        parent = last if self.linear or self.chance(0.4) else self.rng.integers(last + 1)
        rate = self.nodes[parent].rate
        twins = [i for i, node in enumerate(self.nodes) if node.rate == rate]
        if not self.linear and self.chance(0.2):
            inputs = [parent, self.rng.choice(twins)]
            self.nodes.append(Node(inputs, self.adder, rate=rate))
            return
        kinds = [self.fir, self.fir, self.iir, self.stock_fir, self.stock_copy]
        if self.letter == "c" and self.linear:
            kinds += [self.fft] * 2
        node = self.rng.choice(kinds)(self.placement())
        node.inputs, node.rate = [parent], node.rate * rate
        if self.chance(0.2):
            make = node.make
            node.make = lambda ours: [Wrapped(self.size, make(ours))]
        self.nodes.append(node)

    def adder(self, _):
        block = getattr(blocks, f"add_{self.letter * 2}")()
        block.set_alignment(1)  # Or it holds back a few samples of unequal inputs.
        return [block]

    def placement(self):
        if self.chance(0.15):
            return {"backend": "cpu"}
        return {"device": 1} if harness.TARGET == "stand-in" and self.chance(0.2) else {}

    def fir(self, where, stock_only=False):
        count = int(self.rng.choice([1, 2, 7, 33, 101, 300] + [3001] * (not self.locks)))
        types = "fff" if self.letter == "f" else self.rng.choice(["ccf", "ccc"])
        taps = harness.noise(self.rng, count, types[2]) / (8 * np.sqrt(count))
        taps[0] += 1  # A flat response, so that no branch is only rounding noise.
        decimation = int(self.rng.choice([1, 1, 1, 2, 3, 10]))
        delay = int(self.rng.choice([0, 0, 5]))
        most_outputs = int(self.rng.choice([0, 0, 0, 333]))
        # Stock's fft_filter loses its tail, so fir_filter is the twin of both.
        name = "fir" if self.locks or self.chance(0.6) else "fft"

        def make(ours):
            if ours and not stock_only:
                block = getattr(cudsp, f"{name}_filter_{types}")(
                    decimation, taps, **where
                )
                if most_outputs:
                    block.set_max_noutput_items(most_outputs)
            else:
                block = getattr(filter, f"fir_filter_{types}")(decimation, taps)
            block.declare_sample_delay(delay)
            return [block]

        def length(n, resumed):
            return max(n - resumed * (count - 1), 0) // decimation

        return Node([], make, length, decimation)

    def stock_fir(self, where):
        return self.fir(where, stock_only=True)

    def iir(self, where):
        b, a = signal.butter(self.rng.integers(1, 5), self.rng.uniform(0.3, 0.9))
        name = "iir_filter_ffd" if self.letter == "f" else "iir_filter_ccd"
        return Node(
            [],
            lambda ours: [
                getattr(cudsp, name)(b, a, False, **where)
                if ours
                else getattr(filter, name)(b, a, False)
            ],
        )

    def fft(self, where):
        size = int(self.rng.choice([8, 15, 64]))
        arguments = (size, self.chance(0.5), [size**-0.5] * size, self.chance(0.5))
        return Node(
            [],
            lambda ours: [
                blocks.stream_to_vector(8, size),
                cudsp.fft_vcc(*arguments, **where) if ours else fft.fft_vcc(*arguments),
                blocks.vector_to_stream(8, size),
            ],
            lambda n, resumed: n - n % size,
        )

    def stock_copy(self, _):
        return Node([], lambda ours: [blocks.copy(self.size)])

    def lengths(self, count, resumed):
        lengths = [count]
        for node in self.nodes[1:]:
            lengths.append(node.length(min(lengths[i] for i in node.inputs), resumed))
        return lengths


class Built:
    """A graph's blocks, connected in a random order, with sinks on some nodes."""

    def __init__(self, graph, ours, source, order_seed):
        self.graph, self.ours = graph, ours
        self.rng = np.random.default_rng(order_seed)
        self.top = gr.top_block()
        self.chains = {0: source}
        self.sinks = {}

    def extend(self, end, ending=None):
        """Builds the nodes before `end` that are not there yet."""
        nodes = self.graph.nodes[:end]
        new = self.rng.permutation(range(len(self.chains), end))
        for i in new:
            self.chains[i] = nodes[i].make(self.ours)
        read = {i for node in nodes for i in node.inputs}
        for i in self.rng.permutation(end):
            chain = self.chains[i]
            if len(chain) > 1 and (i in new or (i == 0 and len(new) == end - 1)):
                self.top.connect(*chain)
            for port, parent in enumerate(nodes[i].inputs if i in new else []):
                self.top.connect(self.chains[parent][-1], (chain[0], port))
            watched = i not in read or (not self.graph.linear and self.rng.random() < 0.4)
            if watched and i not in self.sinks:
                self.sinks[i] = harness.sink_for(self.graph.letter)
                self.top.connect(chain[-1], *([ending] if ending else []), self.sinks[i])

    def take_results(self):
        results = {
            i: (np.array(sink.data()), harness.tags_of(sink))
            for i, sink in self.sinks.items()
        }
        for sink in self.sinks.values():
            sink.reset()
        return results
