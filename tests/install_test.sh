#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-3.0-or-later
# Builds without CUDA by plain CMake, installs under a private prefix, and uses the
# result with the build folder gone.
set -euo pipefail
root=$(realpath "$(dirname "$0")/..")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
prefix=$scratch/prefix

cmake -S "$root" -B "$scratch/build" -G Ninja --log-level=WARNING -DCUDSP_CUDA=OFF \
    -DCUDSP_BUILD_TESTS=OFF -DCMAKE_INSTALL_PREFIX="$prefix" -DGR_PYTHON_DIR=own/python
cmake --build "$scratch/build"
cmake --install "$scratch/build" >/dev/null
rm -rf "$scratch/build"

test -f "$prefix/include/gnuradio/cudsp/fir.h"
test -f "$prefix/share/gnuradio/grc/blocks/cudsp_fft_vxx.block.yml"
"$prefix/bin/cudsp_bench" --help >/dev/null
PYTHONPATH=$prefix/own/python /usr/bin/python3 - 2>"$scratch/said" <<'PYTHON' || cat "$scratch/said"
from gnuradio import blocks, cudsp, gr

graph, sink = gr.top_block(), blocks.vector_sink_c(4)
graph.connect(blocks.vector_source_c([1] * 4, False, 4), cudsp.fft_vcc(4, True, []), sink)
graph.run()
assert sink.data() == [4, 0, 0, 0]
PYTHON
[[ $(<"$scratch/said") == "cudsp: "*"has no CUDA support" ]]
echo "The installed module works."
