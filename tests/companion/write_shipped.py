# SPDX-License-Identifier: GPL-3.0-or-later
"""Generates GNU Radio's own examples without windows, before and after conversion.

They go to shipped/stock/ and shipped/ours/. In place of hardware, files and noise they
read the files ../in/0.TYPE, and what their sinks would get goes to files as well.
"""

import shutil
from pathlib import Path

import companion
from gnuradio.cudsp import convert
from gnuradio.cudsp.convert import twins

FOLDER = Path("shipped")
ITEMS = 20_000
KEPT_SOURCES = (
    "analog_const_source_x",
    "analog_random_source_x",
    "analog_sig_source_x",
    "blocks_vector_source_x",
)
# Once its sources and sinks are replaced, an example may have only such blocks.
RUNNABLE = ("analog_", "blocks_", "channels_", "digital_", "test_", "virtual_", "epy_")
# These depend on the clock, on a file, or on another program.
UNREPEATABLE = ("strobe", "function_probe", "file_filter_taps", "ctrlport", "pad_")
# Stock's own output differs from run to run. What its pfb_clock_sync makes of corr_est's
# tags, for one, depends on where the scheduler ends a call.
UNSTEADY = {
    "example_corr_est_and_clock_sync",
    "example_corr_est_and_phase_sync",
    "pam_timing",
}


def become_variable(graph, widget):
    graph.remove_element(widget)
    companion.add(graph, widget.name, "variable", value=widget.params["value"].value)


def fix_input(graph, source):
    for i, port in enumerate(companion.streams(source.sources)):
        name, links = f"fixed{i}_{source.name}", list(port.connections(enabled=True))
        if source.key in KEPT_SOURCES:
            size = {"type": port.dtype, "vlen": port.vlen, "num_items": ITEMS}
            fixed = companion.add(graph, name, "blocks_head", **size)
            graph.connect(port, fixed.sinks[0])
        else:
            fixed = companion.file_block(
                "test_source", port, name, f"../in/0.{port.dtype}"
            )
        for link in links:
            graph.remove_element(link)
            graph.connect(fixed.sources[0], link.sink_port)
    if source.key not in KEPT_SOURCES:
        graph.remove_element(source)


def keep_output(graph, sink):
    for i, port in enumerate(companion.streams(sink.sinks)):
        for link in list(port.connections(enabled=True)):
            file = f"{graph.get_option('id')}-{sink.name}.{i}.{port.dtype}"
            kept = companion.file_block("test_sink", port, f"kept{i}_{sink.name}", file)
            graph.connect(link.source_port, kept.sinks[0])
    graph.remove_element(sink)


def sends_messages(block):
    widget = block.key.startswith("qtgui_")
    return not widget and any(any(port.connections()) for port in block.sources)


def make_headless(graph, name):
    companion.set_parameters(graph.options_block, id=name, generate_options="no_gui")
    graph.rewrite()
    for block in graph.get_enabled_blocks():
        inputs, outputs = map(companion.streams, (block.sinks, block.sources))
        if "seed" in block.params:  # 0 would take the time of day.
            block.params["seed"].set_value(1)
        if block.key.startswith("virtual_"):
            continue
        if block.key.startswith("variable_qtgui"):
            become_variable(graph, block)
        elif block.key.startswith("blocks_throttle"):
            block.params["samples_per_second"].set_value(1e9)
        elif outputs and not inputs:
            fix_input(graph, block)
        elif inputs and not outputs and not sends_messages(block):
            keep_output(graph, block)
        elif block.key.startswith("qtgui_") or block.is_snippet:
            graph.remove_element(block)


def can_run(graph):
    return all(
        block.key.startswith(RUNNABLE) or block.key in twins.OURS
        for block in graph.get_enabled_blocks()
        if any(block.ports())
    )


def suits(graph):
    """Whether it has a block to swap, and does the same in every run."""
    kinds = {block.key for block in graph.get_enabled_blocks()}
    repeatable = not any(word in kind for word in UNREPEATABLE for kind in kinds)
    return repeatable and kinds & set(twins.HEAVY.split()) and not companion.errors(graph)


def write(graph, name):
    saved = FOLDER / f"{name}.grc"
    companion.platform().save_flow_graph(str(saved), graph)
    companion.generate(companion.load(saved), FOLDER / "stock")
    document = convert.Document(saved)
    convert.to_cudsp(document)
    saved.write_text(document.text())
    companion.generate(companion.load(saved), FOLDER / "ours")


shutil.rmtree(FOLDER, ignore_errors=True)
FOLDER.mkdir()
for path in companion.shipped_examples():
    text = path.read_text(encoding="utf-8")
    if any(f"id: {kind}" in text for kind in twins.HEAVY.split()):
        graph, name = companion.load(path), f"shipped_{path.stem}".replace("-", "_")
        if suits(graph) and path.stem not in UNSTEADY:
            make_headless(graph, name)
            if can_run(graph):
                write(graph, name)
Path("shipped.stamp").touch()
