# SPDX-License-Identifier: GPL-3.0-or-later
"""Writes flowgraphs with every Companion block in every type, for grcc to compile.

In the Python one, each block stands beside its stock twin with the same parameters.
"""

import sys
from pathlib import Path

import yaml

TAPS = "[0.5, 0.25, -0.125, 0.3, 0.2]"

DESIGN = {"width": "2000", "decim": "2", "interp": "3"}

# The parameters to set, by block.
CASES = {
    "fft_vxx": {"fft_size": "8", "window": "window.hann(8)"},
    "fir_filter_xxx": {"decim": "3", "taps": TAPS, "samp_delay": "2"},
    "fft_filter_xxx": {"decim": "2", "taps": TAPS},
    "iir_filter_xxx": {"fftaps": TAPS, "fbtaps": "[1, 0.5]", "oldstyle": "False"},
    "convolver_xxx": {"taps": TAPS, "partition": "64"},
    "matrix_convolver_xxx": {"num_outputs": "1", "taps": f"[[{TAPS}]]"},
    "interp_fir_filter_xxx": {"interp": "3", "taps": TAPS},
    "rational_resampler_xxx": {"interp": "3", "decim": "2"},
    "pfb_arb_resampler_xxx": {"rrate": "0.7", "taps": TAPS, "nfilts": "2"},
    "freq_xlating_fir_filter_xxx": {"decim": "2", "taps": TAPS},
    "freq_xlating_fft_filter_ccc": {"decim": "2", "taps": TAPS},
    "hilbert_fc": {},
    "dc_blocker_xx": {"length": "4"},
    "low_pass_filter": {"cutoff_freq": "4000", **DESIGN},
    "high_pass_filter": {"cutoff_freq": "4000", **DESIGN},
    "band_pass_filter": {"low_cutoff_freq": "2e3", "high_cutoff_freq": "6e3", **DESIGN},
    "band_reject_filter": {"low_cutoff_freq": "2e3", "high_cutoff_freq": "6e3", **DESIGN},
    "root_raised_cosine_filter": {"sym_rate": "8000", "ntaps": "45"},
}


# For the blocks that stock lacks: one that does the same, and its parameters.
PLAIN_FILTER = ("fir_filter_xxx", {"taps": TAPS})
TWINS = {"convolver_xxx": PLAIN_FILTER, "matrix_convolver_xxx": PLAIN_FILTER}


def block(name, kind, **parameters):
    states = {"coordinate": [0, 0], "rotation": 0, "state": "enabled"}
    return {"name": name, "id": kind, "parameters": parameters, "states": states}


def variants(definition):
    """The type parameter's values, each with the types on the two sides."""
    choice = definition["parameters"][0]
    for i, option in enumerate(choice["options"] if choice["id"] == "type" else [""]):
        attributes = choice.get("option_attributes", {})
        known = {f"${{ type.{key} }}": values[i] for key, values in attributes.items()}
        known["${ type }"] = option
        ports = (definition[side][0]["dtype"] for side in ("inputs", "outputs"))
        yield option, *(known.get(port, port) for port in ports)


def flowgraph(name, language, folder):
    blocks, connections = [], []
    for path in sorted(folder.glob("*.yml")):
        definition = yaml.safe_load(path.read_text())
        if language not in definition["flags"]:
            continue
        stem = definition["id"].removeprefix("cudsp_")
        sides = {"ours": (definition["id"], CASES[stem])}
        if language == "python":
            sides["stock"] = TWINS.get(stem, (stem, CASES[stem]))
        vlen = CASES[stem].get("fft_size", "1")
        for option, kind_in, kind_out in variants(definition):
            if stem == "rational_resampler_xxx" and "s" in option:
                continue  # Stock's Companion block lacks these types.
            for side, (kind, given) in sides.items():
                own = f"{side}_{stem}_{option}"
                if language == "python":
                    values = "[i * i % 97 - 48 for i in range(4000)]"
                    source = block(f"in_{own}", "blocks_vector_source_x", vector=values)
                    source["parameters"]["repeat"] = "False"
                    sink = block(f"out_{own}", "blocks_vector_sink_x")
                else:
                    source = block(f"in_{own}", "blocks_null_source")
                    sink = block(f"out_{own}", "blocks_null_sink")
                source["parameters"].update(type=kind_in, vlen=vlen)
                sink["parameters"].update(type=kind_out, vlen=vlen)
                blocks += [source, block(own, kind, type=option, **given), sink]
                connections += [
                    [f"in_{own}", "0", own, "0"],
                    [own, "0", f"out_{own}", "0"],
                ]
    options = block(name, "options", id=name, output_language=language)
    del options["name"], options["id"]
    options["parameters"].update(generate_options="no_gui", run_options="prompt")
    blocks.append(block("samp_rate", "variable", value="32000"))
    return {
        "options": options,
        "blocks": blocks,
        "connections": connections,
        "metadata": {"file_format": 1},
    }


for name, language in [("every_block", "python"), ("every_block_cpp", "cpp")]:
    Path(f"{name}.grc").write_text(
        yaml.dump(flowgraph(name, language, Path(sys.argv[1])))
    )
