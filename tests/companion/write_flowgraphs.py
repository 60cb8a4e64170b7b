# SPDX-License-Identifier: GPL-3.0-or-later
"""Writes flowgraphs with every Companion block in every type, for grcc to compile.

In the Python one, each block stands beside its stock twin with the same parameters.
"""

import itertools
import sys
from pathlib import Path

import yaml

TAPS = "[0.5, 0.25, -0.125, 0.3, 0.2]"

DESIGN = {"width": "2000", "decim": "2", "interp": "3"}

# The parameters to set, by block.
CASES = {
    "fft_vxx": {"fft_size": "8", "window": "window.hann(8)"},
    "rfft_vxx": {"fft_size": "8"},
    "power_spectrum_xf": {"fft_size": "8", "window": "window.hann(8)", "averages": "5"},
    "logpwrfft_x": {"fft_size": "8", "frame_rate": "1000", "shift": "True"},
    "fft_convolve_xx": {
        "shape": "[2, 4]",
        "kernel": "[1, 0, 2, 0, 1, 1]",
        "kernel_shape": "[2, 1, 3]",
    },
    "fir_filter_xxx": {"decim": "3", "taps": TAPS, "samp_delay": "2"},
    "fft_filter_xxx": {"decim": "2", "taps": TAPS},
    "iir_filter_xxx": {"fftaps": TAPS, "fbtaps": "[1, 0.5]", "oldstyle": "False"},
    "single_pole_iir_filter_xx": {"alpha": "0.1"},
    "sos_filter_xx": {"design": "sections", "sos": "[[2, 1, 0, 2, 1, 0.5]]"},
    "fm_deemph": {"samp_rate": "48000", "tau": "50e-6"},
    "fm_preemph": {"samp_rate": "48000", "fh": "15e3"},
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


# Where stock's block has another name or is lacking: one that does the same.
PLAIN_FILTER = ("fir_filter_xxx", {"taps": TAPS})
TWINS = {
    "convolver_xxx": PLAIN_FILTER,
    "matrix_convolver_xxx": PLAIN_FILTER,
    "fm_deemph": ("analog_fm_deemph", CASES["fm_deemph"]),
    "fm_preemph": ("analog_fm_preemph", CASES["fm_preemph"]),
}

# qa_companion.py knows the right output of these.
WITHOUT_TWIN = {
    "sos_filter_xx",
    "rfft_vxx",
    "power_spectrum_xf",
    "fft_convolve_xx",
    "fc64",
}
DESIGNS = {
    "butter": {"design": "butter", "band": "highpass", "freq": "cutoff"},
    "ellip": {"design": "ellip", "band": "bandpass", "order": "3", "high_freq": "3000"},
    "notch": {"design": "notch", "freq": "cutoff", "quality": "5"},
}

# Of the input and the output, by block or by type.
VECTOR_LENGTHS = {
    "fft_vxx": (8, 8),
    "rfft_vfc": (8, 5),
    "irfft_vcf": (5, 8),
    "power_spectrum_xf_complex": (1, 8),
    "power_spectrum_xf_float": (1, 5),
    "logpwrfft_x": (1, 8),
    "fft_convolve_xx": (8, 24),
}

# What a double passes for, and the size of two of those.
HALVES = {"fc64": ("complex", 16), "f64": ("float", 8)}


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


def between_ends(language, own, tested, kind_in, kind_out, vlen=(1, 1)):
    """The blocks and connections that feed a block, and keep its output."""
    if language == "python":
        values = f"[i * i % 97 - {0 if kind_in == 'byte' else 48} for i in range(4000)]"
        source = block(
            f"in_{own}", "blocks_vector_source_x", vector=values, repeat="False"
        )
        sink = block(f"out_{own}", "blocks_vector_sink_x")
    else:
        source = block(f"in_{own}", "blocks_null_source")
        sink = block(f"out_{own}", "blocks_null_sink")
    source["parameters"].update(type=kind_in, vlen=str(vlen[0]))
    sink["parameters"].update(type=kind_out, vlen=str(vlen[1]))
    row = [source, tested, sink]
    if kind_in in HALVES:
        half, size = HALVES[kind_in]
        for end, length, sides in zip(
            (source, sink), vlen, [("in", "out"), ("out", "in")], strict=True
        ):
            end["parameters"].update(type=half, vlen=str(2 * length))
            given = {
                "size": size * length,
                f"kind_{sides[0]}": half,
                f"vlen_{sides[0]}": 2 * length,
                f"kind_{sides[1]}": kind_in,
                f"vlen_{sides[1]}": length,
            }
            cast = block(
                f"cast_{end['name']}",
                "test_recast",
                **{k: str(v) for k, v in given.items()},
            )
            row.insert(1 if end is source else -1, cast)
    return row, [[a["name"], "0", b["name"], "0"] for a, b in itertools.pairwise(row)]


def chains(language, folder):
    for path in sorted(folder.glob("*.yml")):
        definition = yaml.safe_load(path.read_text())
        if language not in definition["flags"]:
            continue
        stem = definition["id"].removeprefix("cudsp_")
        for option, kind_in, kind_out in variants(definition):
            if stem == "rational_resampler_xxx" and "s" in option:
                continue  # Stock's Companion block lacks these types.
            sides = {"ours": (definition["id"], CASES[stem])}
            if language == "python" and not {stem, option} & WITHOUT_TWIN:
                sides["stock"] = TWINS.get(stem, (stem, CASES[stem]))
            keys = {stem, option, f"{stem}_{option}"} & VECTOR_LENGTHS.keys()
            vlen = VECTOR_LENGTHS[keys.pop()] if keys else (1, 1)
            for side, (kind, given) in sides.items():
                own = f"{side}_{stem}_{option}"
                tested = block(own, kind, type=option, **given)
                yield between_ends(language, own, tested, kind_in, kind_out, vlen)
    if language == "python":
        for own, given in DESIGNS.items():
            tested = block(own, "cudsp_sos_filter_xx", type="float", **given)
            yield between_ends(language, own, tested, "float", "float")
        given = {
            "shape": "1, 4",
            "kernel_shape": "1, 4",
            "source": "input",
            "mode": "same",
        }
        tested = block("squares", "cudsp_fft_convolve_xx", type="float", **given)
        blocks, links = between_ends(
            language, "squares", tested, "float", "float", (4, 4)
        )
        yield blocks, [*links, ["in_squares", "0", "squares", "1"]]


def flowgraph(name, language, folder):
    blocks, connections = [block("cutoff", "variable", value="500")], []
    for own_blocks, links in chains(language, folder):
        blocks += own_blocks
        connections += links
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
