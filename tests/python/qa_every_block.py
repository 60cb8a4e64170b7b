# SPDX-License-Identifier: GPL-3.0-or-later
"""Random flowgraphs over every block match the models in samples, length and tags."""

import inspect
from pathlib import Path

import harness
from every_block import CATALOGUE, draw_case
from gnuradio import cudsp, gr
from gnuradio.gr import gr_python
from model_graph import ModelGraph

SEEDS = harness.graph_seeds(len(CATALOGUE))


def is_block(thing):
    bases = gr_python.basic_block, gr.hier_block2
    return inspect.isclass(thing) and issubclass(thing, bases) and thing != cudsp.block


def item_sizes(block, case):
    sides = (
        (block.input_signature(), case.inputs),
        (block.output_signature(), case.outputs),
    )
    return [
        side.sizeof_stream_item(i) for side, ports in sides for i in range(len(ports))
    ]


class Catalogue(harness.TestCase):
    def test_no_block_is_missing(self):
        names = {name for name, thing in vars(cudsp).items() if is_block(thing)}
        names |= {
            f"pfb.{name}" for name in vars(cudsp.pfb) if name[-4:-1] in ("_cc", "_ff")
        }
        self.assertEqual(set(CATALOGUE), names)

    def test_no_setter_or_message_port_is_missing(self):
        inherited = {
            *dir(cudsp.block),
            *dir(gr.hier_block2),
            *dir(gr_python.hier_block2_pb),
        }
        for name in CATALOGUE:
            cases = [draw_case(name, self.rng) for _ in range(20)]
            block = cases[0].make(backend="cpu")
            found = {
                method
                for method in set(dir(block)) - inherited
                if method.startswith(("set_", "fade_", "reset"))
            }
            ports = block.to_basic_block().message_ports_in()
            found |= {*harness.pmt.to_python(ports)} - {"system"}
            listed = {setter.name for case in cases for setter in case.setters}
            self.assertEqual(listed, found, name)

    def test_stock_twins_have_the_same_ports(self):
        for name in CATALOGUE:
            case = draw_case(name, self.rng)
            with self.subTest(name):
                sizes = [port.size for port in case.inputs + case.outputs]
                for block in filter(None, [case.make(backend="cpu"), case.make_stock()]):
                    self.assertEqual(item_sizes(block, case), sizes)


class Sweep(harness.TestCase):
    def test_the_benchmark_times_a_block_and_its_twin(self):
        script = Path(__file__).parents[2] / "apps/bench/block_sweep.py"
        result = harness.python(
            script, "--backend=cpu", "--blocks=^fir_filter_ccf", "--seconds=0.01"
        )
        self.assertRegex(
            result.stdout, r"\nfir_filter_ccf +\d\S+ +\d\S+ .* taps=", result.stderr
        )


class Graphs(harness.TestCase):
    def check(self, restart):
        for seed in SEEDS:
            with self.subTest(seed=seed):
                graph = ModelGraph(seed, restart)
                try:
                    graph.run()
                except Exception as error:
                    raise self.failureException(f"{error}, in\n{graph}") from error

    def test_runs_and_reruns(self):
        self.check("run")

    def test_rewiring_under_lock(self):
        self.check("unlock")


if __name__ == "__main__":
    harness.main()
