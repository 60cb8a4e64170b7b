# SPDX-License-Identifier: GPL-3.0-or-later
"""Seeded random flowgraphs over the whole catalogue, checked against its models.

Each block is held to its own accuracy: its model gets what the block really got. But a
sink makes samples leave the card, so some streams have none. Theirs are known only to
within the writer's accuracy, and a second model, on samples that are wrong by as much,
shows how far that moves the reader's output.
"""

import itertools
from dataclasses import dataclass, field

import harness
import numpy as np
from block_case import Case, Flow, Memory, Model, Port
from ends import Collect, Feed
from every_block import CATALOGUE, Draw, draw_case, regrouping
from gnuradio import blocks, cudsp, filter, gr

NAMES = sorted(CATALOGUE)
LENGTHS = [0, 1, 17, 1000, 8191, 20011, 20011, 100003]  # In elements.
# Several batches at once, and once round a ring of complex samples.
LONG = 7_000_003 if harness.TARGET == "gpu" else 1_100_003
SILENCE = 1e-17  # As an amplitude, -379 dB is known only to a float's precision.


@dataclass(eq=False)
class Stream:
    """One output, and what is known of it in the present stretch."""

    port: Port
    ends: list  # The block and its port, and then any stock blocks that pass it on.
    clock: object  # Streams with the same clock are equally long.
    size: float  # Roughly, its most elements.
    needs_sink: bool = False
    watcher: list = field(default_factory=list)  # A sink, after any stock reader.

    length: int = 0
    tags: list = field(default_factory=list)
    samples: np.ndarray | None = None
    disturbed: np.ndarray | None = None  # If `samples` are only the model's.


@dataclass(eq=False)
class Node:
    case: Case
    block: gr.basic_block
    inputs: list[Stream]
    ways_in: list[list]
    outputs: list[Stream]
    feeds: dict[Stream, Feed]  # The sources that came with it.
    models: tuple[Model, Model]  # For `samples`, and for `disturbed`.
    # Items in and out, and the highest RMS of an input, over all stretches.
    totals: np.ndarray = field(default_factory=lambda: np.zeros(2))
    loudest: float = 0


def rms(samples):
    return np.sqrt(np.mean(np.abs(harness.wide(samples)) ** 2)) if samples.size else 0


class ModelGraph:
    """`restart` is "never", "run" or "unlock". Its first block goes by the seed."""

    def __init__(self, seed, restart):
        self.rng = np.random.default_rng(seed)
        self.pick, self.restart = Draw(self.rng).pick, restart
        self.elements = LONG if self.chance(0.005) else self.pick(*LENGTHS)
        self.nodes, self.streams, self.edges = [], [], set()
        self.top = gr.top_block(catch_exceptions=False)
        self.tag_numbers = itertools.count()

        first = draw_case(NAMES[seed % len(NAMES)], self.rng)
        if first.runs_once:
            self.restart = "never"
        self.add(first, None)
        for _ in range(self.rng.integers(7)):
            if self.streams:
                self.grow()
        self.cap_some_buffers()

    def __str__(self):
        def place(stream):
            return self.streams.index(stream) if stream in self.streams else "-"

        return "\n".join(
            f"{[*map(place, node.inputs)]} -> {node.case.name} on {node.block.backend()}"
            f" -> {[*map(place, node.outputs)]}, {node.case.flow}"
            for node in self.nodes
        )

    def chance(self, probability):
        return self.rng.random() < probability

    def grow(self):
        parent = self.streams[-1] if self.chance(0.6) else self.pick(*self.streams)
        while not self.can_read(
            case := draw_case(self.pick(*NAMES), self.rng, parent.port), parent
        ):
            pass
        letter, vlen = case.inputs[0]
        if parent.port.vlen not in (1, vlen):
            adapter = regrouping("vector_to_stream", Port(letter), parent.port.vlen)
            (parent,) = self.add(adapter, parent)
        if parent.port.vlen != vlen:
            (parent,) = self.add(
                regrouping("stream_to_vector", Port(letter), vlen), parent
            )
        self.add(case, parent)

    def can_read(self, case, parent):
        """A block that ends early would end its writer, and so its siblings."""
        return (
            case.most_items == np.inf
            and case.inputs[0].letter == parent.port.letter
            and (self.restart == "never" or not case.runs_once)
            and parent.size * growth(case) <= max(parent.size, 2 * self.elements, 4e5)
        )

    def add(self, case, parent):
        """Further inputs are as long as the first, or have sources of their own."""
        inputs, feeds = [parent] if parent else [], {}
        for port in case.inputs[len(inputs) :]:
            fitting = [
                stream
                for stream in self.streams
                if inputs and (stream.port, stream.clock) == (port, inputs[0].clock)
            ]
            if fitting and self.chance(0.7):
                inputs.append(self.pick(*fitting))
                continue
            feed = self.feed_for(port)
            inputs.append(self.stream_of(feed, 0, port, object(), self.elements))
            feeds[inputs[-1]] = feed
            if len(inputs) == 1 and case.most_items == np.inf:
                self.streams.append(inputs[0])
        for stream in inputs:
            stream.needs_sink |= not case.smooth or bool(case.rounding)

        in_step = case.flow == Flow() and not case.primed and case.most_items == np.inf
        clock = inputs[0].clock if in_step else object()
        size = inputs[0].size * growth(case) if inputs else case.most_items
        size += sum(case.flow.lead_out * port.vlen for port in case.outputs)
        block = self.block_for(case, size)
        outputs = [
            self.stream_of(block, index, port, clock, size)
            for index, port in enumerate(case.outputs)
        ]
        for stream in outputs:
            stream.needs_sink = bool(case.view or case.rounding)
        self.streams += outputs
        ways_in = [self.way_in(case, block, i) for i in range(len(inputs))]
        models = Model(case), Model(case)
        self.nodes.append(Node(case, block, inputs, ways_in, outputs, feeds, models))
        return outputs

    def feed_for(self, port):
        most = self.pick(10**9, 10**9, self.elements // port.vlen // 20 + 2)
        rng = np.random.default_rng(self.rng.integers(2**32))
        return Feed(port, lambda: int(rng.integers(1, most)))

    def block_for(self, case, size):
        places = [{}] * 5 + [{"backend": "cpu"}]
        block = case.make(**self.pick(*places, {"device": harness.TARGET == "stand-in"}))
        if isinstance(block, cudsp.block) and case.outputs and self.chance(0.2):
            items = int(size) // case.outputs[0].vlen
            block.set_max_noutput_items(max(self.pick(1, 16, 333), items // 200))
        return block

    def cap_some_buffers(self):
        """So that short streams wrap too. Stock refuses a cap that starves a reader."""
        for node in self.nodes:
            readers = [n for n in self.nodes if set(n.inputs) & set(node.outputs)]
            flows = [each.case.flow for each in (node, *readers)]
            fits = all(flow.up + flow.down + flow.lead_out < 1000 for flow in flows)
            small = {port.vlen for port in node.case.outputs} == {1}
            if (
                isinstance(node.block, cudsp.block)
                and fits
                and small
                and self.chance(0.2)
            ):
                node.block.set_max_output_buffer(4096)

    def custom_buffer(self, port):
        """Perhaps a block with GNU Radio's custom buffers, which carries four bytes.

        Even among stock blocks, these fail with several readers or when rewired.
        """
        if port.size == 4 and self.restart != "unlock" and self.chance(0.15):
            return blocks.host_buffer_copy(1), 0
        return None

    def way_in(self, case, block, index):
        """What an input's samples pass after they leave their stream."""
        flow, port = case.flow, case.inputs[index]
        # A custom buffer garbles the items of one output if they lie across its end.
        straddles = flow.down > flow.up and (flow.up > 1 or case.always_primed)
        custom = None if straddles else self.custom_buffer(port)
        return [(blocks.copy(port.size), 0), custom] * bool(custom) + [(block, index)]

    def stream_of(self, block, index, port, clock, size):
        stream = Stream(port, [(block, index)], clock, size)
        if custom := self.custom_buffer(port):
            stream.ends.append(custom)
        if custom or self.chance(0.1):
            stream.ends.append((blocks.copy(port.size), 0))
        fixed = self.restart != "unlock"  # Stock's filters lose samples at unlock().
        if fixed and port in (Port("c"), Port("f")) and self.chance(0.2):
            with_history = getattr(filter, f"fir_filter_{port.letter * 2}f")
            stream.watcher.append(with_history(1, [1] + [0] * self.pick(1, 100)))
        slow = int(size // port.vlen // 10 + 1) if self.chance(0.15) else 0
        stream.watcher.append(Collect(port, slow))
        return stream

    def wire(self, nodes):
        """Connects these nodes alone, and returns the streams that have a sink."""
        edges, watched = [], []
        for node in nodes:
            for stream, way in zip(node.inputs, node.ways_in, strict=True):
                edges += itertools.pairwise([stream.ends[-1], *way])
        for stream in [s for node in nodes for s in (*node.feeds, *node.outputs)]:
            edges += itertools.pairwise(stream.ends)
            is_read = any(stream in node.inputs for node in nodes)
            if stream in self.streams and (
                stream.needs_sink or not is_read or self.chance(0.3)
            ):
                watched.append(stream)
                chain = [stream.ends[-1], *((block, 0) for block in stream.watcher)]
                edges += itertools.pairwise(chain)
        for edge in self.edges.difference(edges):
            self.top.disconnect(*edge)
        for index in self.rng.permutation(len(edges)):
            if edges[index] not in self.edges:
                self.top.connect(*edges[index])
        self.edges = set(edges)
        return watched

    def plan(self, nodes, resumed, elements):
        """Draws the sources' samples, and works out every length and tag."""
        for node in nodes:
            for stream in node.feeds:
                # A further input outlasts the first, so as to end nothing early.
                first = stream is node.inputs[0]
                count = (
                    elements // stream.port.vlen if first else node.inputs[0].length + 1
                )
                offsets = self.rng.integers(count, size=6) if count else []
                stream.length, stream.samples = count, stream.port.noise(self.rng, count)
                stream.tags = sorted((int(at), next(self.tag_numbers)) for at in offsets)
            model = node.models[0]
            count = min((s.length for s in node.inputs), default=node.case.most_items)
            length = model.length(count, resumed)
            node.totals += count, length
            for port, stream in enumerate(node.outputs):
                origins = [node.inputs[port]] if node.case.tags_keep_port else node.inputs
                tags = [
                    tag for origin in origins for tag in origin.tags if tag[0] < count
                ]
                moved = [(model.place(at, resumed), number) for at, number in tags]
                stream.length = length
                stream.tags = sorted(tag for tag in moved if tag[0] < length)

    def feed(self, nodes, ends):
        for node in nodes:
            for stream, feed in node.feeds.items():
                feed.give(stream.samples, stream.tags, ends)

    def run(self):
        """Raises AssertionError at the first wrong sample, length or tag."""
        if self.restart == "unlock":
            return self.run_with_locks()
        for elements in self.stretches(2 if self.restart == "run" else 1):
            watched = self.wire(self.nodes)
            self.plan(self.nodes, False, elements)
            self.feed(self.nodes, ends=True)
            harness.run_in_time(self.top)
            self.check(self.nodes, watched, False)

    def stretches(self, count):
        shorter = [length for length in LENGTHS if length <= self.elements]
        return self.rng.permutation(
            [self.elements, *(self.pick(*shorter) for _ in range(count - 1))]
        ).tolist()

    def run_with_locks(self):
        """Before each stretch, blocks come and go."""
        try:
            for stretch, elements in enumerate(self.stretches(3)):
                nodes = self.nodes[
                    : self.pick(None, self.rng.integers(len(self.nodes)) + 1)
                ]
                if stretch:
                    with harness.locked(self.top):
                        watched = self.wire(nodes)
                else:
                    watched = self.wire(nodes)
                    self.top.start()
                self.plan(nodes, stretch > 0, elements)
                self.feed(nodes, ends=False)
                wait_for_rest(nodes, watched)
                self.check(nodes, watched, stretch > 0)
        finally:
            self.top.stop()
            self.top.wait()

    def check(self, nodes, watched, resumed):
        taken = {stream: stream.watcher[-1].take() for stream in watched}
        for node in nodes:
            for stream in node.feeds.keys() & taken.keys():
                check_stream(None, stream, *taken[stream], stream.samples, 0)
            exact, inputs = node.models[0].run([s.samples for s in node.inputs], resumed)
            doubtful = [
                s.samples if s.disturbed is None else s.disturbed for s in node.inputs
            ]
            moved = node.models[1].run(doubtful, resumed)[0]
            # After unlock(), the past may share a transform with new samples.
            node.loudest = max([node.loudest * resumed, *map(rms, inputs)])
            case, floor = node.case, node.case.gain * node.loudest
            for stream, right, other in zip(node.outputs, exact, moved, strict=True):
                seen = case.seen(right)
                own = 10 ** (case.limit_db / 20) * max(rms(seen), floor) + SILENCE
                if stream in taken:
                    allowed = own + 3 * rms(case.seen(other) - seen)
                    check_stream(case, stream, *taken[stream], right, allowed)
                    stream.samples, stream.disturbed = taken[stream][0], None
                elif stream.port.is_integer:
                    stream.samples, stream.disturbed = (
                        right.astype(stream.port.kind),
                        None,
                    )
                else:
                    error = own * stream.port.noise(self.rng, len(right))
                    stream.samples, stream.disturbed = right, other + error


def growth(case):
    """Output elements for each of an input's."""
    if not case.inputs or not case.outputs:
        return 1
    items = (case.flow.length(10**9) - case.flow.lead_out) / 10**9
    return items * sum(port.vlen for port in case.outputs) / case.inputs[0].vlen


def wait_for_rest(nodes, watched):
    """Until unlock() can discard nothing that a block would have used."""

    def has_finished(node):
        done, (given, due) = node.block.statistics(), node.totals
        takes_all = node.case.memory is Memory.PROGRESS
        return done.items_out >= due and (done.items_in >= given or not takes_all)

    harness.wait_until(
        lambda: (
            all(stream.watcher[-1].count >= stream.length for stream in watched)
            and all(map(has_finished, nodes))
        )
    )
    for node in nodes:
        for feed in node.feeds.values():
            feed.give([], ends=False)


def check_stream(case, stream, actual, tags, right, allowed):
    """`allowed` is an RMS error."""
    name = case.name if case else "a source"
    assert len(actual) == len(right) == stream.length, (
        f"{name} gave {len(actual)} items, not {stream.length}"
    )
    assert tags == stream.tags, f"{name} gave the tags {tags}, not {stream.tags}"
    if stream.port.is_integer:
        wrong = ~matches_integers(actual, right, case and case.rounding, 10 * allowed)
        assert not wrong.any(), f"{name} is wrong at {np.argwhere(wrong)[:3].tolist()}"
    else:
        error = rms(case.seen(actual) - case.seen(right) if case else actual - right)
        assert error <= allowed, f"{name} is off by {error:.3g}, beyond {allowed:.3g}"


def matches_integers(actual, right, rounding, margin):
    """Integers wrap. Within `margin` of a step, a value may be rounded either way."""
    if not rounding:
        return actual == right.astype(actual.dtype)
    low, high = (rounding(right + side).astype(np.int64) for side in (-margin, margin))
    return (actual - low) % 2 ** (8 * actual.itemsize) <= high - low
