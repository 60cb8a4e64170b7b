# SPDX-License-Identifier: GPL-3.0-or-later
"""Filters in files, as programs, spreadsheets and people save them."""

import io
import json
import re

import harness
import numpy as np
from gnuradio.cudsp.programs.filters import DirectForm, Fir, Sections
from gnuradio.cudsp.programs.taps_files import read_sections, read_taps
from program_harness import FolderTestCase

TAPS = [0.25, -0.0625, 1.5e-05, 2]
COMPLEX_TAPS = [0.5 + 0.25j, -1e-3 - 2j, 1j]
B, A = [0.25, 0.5], [1, -0.5, 0.125]
SECTIONS = [[0.5, 1, 0.5, 1, -0.5, 0.25], [1, -2, 1, 1, 0.125, 0.75]]

DESIGN_TOOL_FIR = """restype,fir
fs,48000.0
gain,1.0
filttype,lpf
ntaps,4
taps,0.25,-0.0625,1.5e-05,2.0
"""
DESIGN_TOOL_IIR = """restype,iir
filttype,butter
paramtype,digital
pbedge,"[0.2, 0.3]"
gpass,0.1
b,0.25,0.5
a,1.0,-0.5,0.125
"""
FCF_HEADER = """% Coefficient Format: Decimal

% Discrete-Time Filter (real)
% ---------------------------
% Filter Structure  : Direct-Form II
% Stable            : Yes

"""
FCF_SECTIONS = f"""{FCF_HEADER}SOS Matrix:
1   2  1  1  -0.5    0.25
1  -2  1  1   0.125  0.75

Scale Values:
0.25
4
0.5
"""


def npy(values):
    file = io.BytesIO()
    np.save(file, values)
    return file.getvalue()


class TapsFiles(FolderTestCase):
    def read(self, content, reader=read_taps):
        is_array = isinstance(content, bytes) and content.startswith(b"\x93NUMPY")
        path = self.folder / ("taps.npy" if is_array else "taps.txt")
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return reader(str(path))

    def assert_all_give(self, expected, contents, reader=read_taps):
        for content in contents:
            with self.subTest(content=content):
                found = self.read(content, reader)
                self.assertIs(type(found), type(expected))
                np.testing.assert_equal(vars(found), vars(expected))

    def test_columns_b_and_a_of_unequal_length(self):
        self.assert_all_give(
            DirectForm(np.array([0.5, 0.25, 2]), np.array([1, 0, 0])),
            [
                "b,a\n0.5,1\n0.25,\n2,\n",
                "A filter;\r\nB;A\r\n0,5;1\r\n0,25;\r\n2;\r\n;\r\n",
                "a\tb\n1\t0.5\n\t0.25\n\t2\n",
                ",b,a\n0,0.5,1.0\n1,0.25,\n2,2.0,\n",
                '"b","a",\n0.5,1,\n\n0.25, ,\n"2","",\n',
            ],
        )
        for unclear in [
            "b,a\n0.5,1\n0.25,\n2,0.5\n",
            "b,a\n,1\n,0.5\n",
            "b a\n0.5 1\n0.25\n",
        ]:
            with self.assertRaisesRegex(ValueError, "differ in length"):
                self.read(unclear)

    def test_real_taps(self):
        self.assert_all_give(
            Fir(TAPS),
            [
                "0.25\n-0.0625\n1.5e-05\n2\n",
                "\ufeff0.25\r\n\r\n-0.0625\r\n1.5E-05\r\n+2\r\n,,\r\n",
                "0.25,-0.0625,1.5e-05,2",
                "0.25, -0.0625,\t1.5e-05, 2,\n",
                "  .25  \N{MINUS SIGN}0.0625   1.5e-05 2.\n",
                "0.25\t-0.0625\t1.5e-05\t2\n",
                '"0.25";"-0.0625";"1.5e-05";"2"\n',
                "sep=;\n0,25;-0,0625;1,5E-05;2\n",
                "0,25\n-0,0625\n1,5E-05\n2\n",
                "0,25 -0,0625 1,5E-05 2\n",
                "A low-pass filter, order 3\n\n0.25\n-0.0625\n1.5e-05\n2\n",
                "Länge 4\n0.25\n-0.0625\n1.5e-05\n2\n".encode("latin-1"),
                "# made by firwin\n0.25 # first\n-0.0625\n1.5e-05\n2\n# end\n",
                "Coefficients\nn,value\n0,0.25\n1,-0.0625\n2,1.5e-05\n3,2\n",
                ",taps\n0,0.25\n1,-0.0625\n2,1.5e-05\n3,2\n",
                ",0\r\n0,0.25\r\n1,-0.0625\r\n2,1.5e-05\r\n3,2\r\n",
                "4-tap low pass\n48 kHz\n2024-05-01\n0.25\n-0.0625\n1.5e-05\n2\n",
                "Gain: 1\nFilter length: 4\n0.25\n-0.0625\n1.5e-05\n2\n",
                "radix=10;\ncoefdata=\n0.25,\n-0.0625,\n1.5e-05,\n2;\n",
                str([[tap] for tap in TAPS]),
                str(tuple(TAPS)),
                repr(np.array(TAPS)),
                "Out[3]: array([0.25, -0.0625,\n  1.5e-05, 2.], dtype=float32)",
                "[np.float64(0.25), np.float64(-0.0625), np.float64(1.5e-05), 2]",
                "c(0.25, -0.0625, 1.5e-05, 2)",
                "[1]  0.25 -0.0625 1.5e-05 2",
                "tensor([0.25, -0.0625, 1.5e-05, 2])",
                "radix=10;\ncoefdata=0.25,\n-0.0625,\n1.5e-05,\n2;\n",
                "Low pass (3 kHz, 48 kHz)\nFilter 2\n0.25\n-0.0625\n1.5e-05\n2\n",
                "# Filter structure: FIR\n# name: h\n0.25\n-0.0625\n1.5e-05\n2",
                f"Passband: 300, 3400\ntaps = {TAPS}",
                "Size [V], 3 kHz\nLow pass 100 - 3000\n0.25\n-0.0625\n1.5e-05\n2\n",
                "const int BL = 4;\nconst real64_T B[4] = {0.25, -0.0625, 1.5e-05, 2};",
                "/*\ngain = 0\n*/\ndouble t[N] = {\n0.25,\n-0.0625,\n1.5e-05,\n2\n};",
                "[ 0.25 -0.0625\n  1.5e-05  2. ]\n",
                "low_pass = np.array([0.25, -0.0625,\n    1.5e-05, 2.0])\n",
                "h = [0.25 -0.0625 ...\n 1.5e-05 2];\n",
                "static const float lp[4] = {\n 0.25f, -0.0625f, 1.5e-05f,\n 2.f\n};\n",
                FCF_HEADER + "Numerator:   \n 0.25  \n-0.0625\n 0.000015\n 2\n",
                npy(TAPS),
                npy([TAPS]),
                npy(np.array(TAPS, complex)[:, np.newaxis]),
            ],
        )

    def test_complex_taps(self):
        self.assert_all_give(
            Fir(COMPLEX_TAPS),
            [
                "taps,(0.5+0.25j),(-0.001-2j),1j\n",
                " (5.0e-01+2.5e-01j)\n (-1.0e-03-2.0e+00j)\n (0.0e+00+1.0e+00j)\n",
                "[ 0.5  +0.25j -0.001-2.j    0.   +1.j  ]",
                FCF_HEADER + "Numerator:\n0.5 + 0.25i\n-0.001 - 2i\n0 + 1i\n",
                "Real;Imag\n0,5;0,25\n-0,001;-2\n0;1\n",
                ",im,re\n0,0.25,0.5\n1,-2,-0.001\n2,1,0\n",
                npy(COMPLEX_TAPS),
            ],
        )

    def test_the_design_tool_gives_its_rate(self):
        resaved = DESIGN_TOOL_FIR.upper().replace(",", ";").replace("\n", ";;\r\r\n")
        quoted = re.sub(r"[^,\n]+", r'"\g<0>"', DESIGN_TOOL_FIR)
        self.assert_all_give(Fir(TAPS, 48000), [DESIGN_TOOL_FIR, resaved, quoted])

    def test_direct_forms(self):
        self.assert_all_give(
            DirectForm(B, A),
            [
                DESIGN_TOOL_IIR,
                "a = [1, -0.5, 0.125]\nb = [0.25, 0.5]\n",
                "B: 0.25 0.5\nA: 1 -0.5 0.125\n",
                "num = [0.25, 0.5]\ndenom = [1, -0.5, 0.125]\n",
                "Numerator,0.25,0.5\nDenominator coefficients,1,-0.5,0.125\n",
                json.dumps({"b": B, "a": A}, indent=1),
                json.dumps({"b": B, "a": A}),
                "# b\n0.25\n0.5\n# a\n1\n-0.5\n0.125\n",
                "# name: b\n# rows: 2\n0.25\n0.5\n\n# name: a\n1\n-0.5\n0.125\n",
                FCF_HEADER + "Numerator:\n0.25\n0.5\n\nDenominator:\n1\n-0.5\n0.125\n",
            ],
        )
        self.assert_all_give(DirectForm(B, A[:2]), ["a,b\n1,0.25\n-0.5,0.5\n"])

    def test_sections(self):
        contents = [
            FCF_SECTIONS,
            "Numerator:\n0.5 1 0.5\n1 -2 1\nDenominator:\n1 -0.5 0.25\n1 0.125 0.75\n",
            "0.5,1,0.5,1,-0.5,0.25\n1,-2,1,1,0.125,0.75\n",
            "a0 a1 a2 b0 b1 b2\n1 -0.5 0.25 0.5 1 0.5\n1 0.125 0.75 1 -2 1\n",
            "sos = [0.5 1 0.5 1 -0.5 0.25;\n 1 -2 1 1 0.125 0.75];\n",
            "[0.5 1 0.5 1 -0.5 0.25\n 1 -2 1 1 0.125 0.75]\n",
            str(np.array(SECTIONS)),
            np.array2string(np.array(SECTIONS), max_line_width=30),
            str(SECTIONS),
            str(tuple(map(tuple, SECTIONS))),
            f"sos = {SECTIONS}",
            json.dumps(SECTIONS, indent=1),
            npy(SECTIONS),
        ]
        for reader in [read_taps, read_sections]:
            self.assert_all_give(Sections(SECTIONS), contents, reader)

    def test_six_numbers_are_a_section_only_if_asked_for(self):
        row = SECTIONS[0]
        contents = [
            " ".join(map(str, row)),
            str(row),
            npy([row]),
            npy(row),
            "sos = array([[0.5, 1, 0.5, 1,\n -0.5, 0.25]])",
        ]
        self.assert_all_give(Sections([row]), contents, read_sections)
        self.assert_all_give(Fir(row), ["\n".join(map(str, row)), npy(row)])

    def test_a_refusal_names_its_cause(self):
        for content, cause in [
            ("", "no taps"),
            ("0.5 1 0.5 1 -0.5 0.25\n", "may be taps or a section"),
            ("0.25,0.5,0.25\n1,-0.5,0.125\n", "2 rows of 3 .* label .* b and a"),
            ("0.25,0.5\n1,-0.5,0.125\n", "differ in length"),
            ("0,25\n0,5\n0,25\n", "real,imag .* decimals with a point"),
            ("Taps\n0,25\n0,5\n", "one row or one column"),
            ("1,250;2;3\n", "line 1: the comma in 1,250"),
            ("0.25,,0.5\n", "line 1: a number is missing"),
            ("0.25\n0.5x\n", "line 2: '0.5x' is not a number"),
            ("0.25\n#N/A\n0.5\n", "line 2: '#n/a' is not a number"),
            ("0.25\n0.5\nTotal,0.75\n", "line 3: 'total' is not a number"),
            ("n/a\n0.5\n", "line 1: 'n/a' is not a number"),
            ("0.5\n(0.25)\n", "line 2: .0.25. may be negative"),
            ("n,real,imag\n0,0.5,\n1,0.25,\n", "3 words for 2 columns"),
            ("NaN\n0.5\n", "line 1: 'nan' is not a finite"),
            ("Infinity\n0.5\n", "line 1: 'infinity' is not a finite"),
            ("[0.25 0.5 ... 0.5 0.25]", "'...' is not a number"),
            ("Taps: 2\n0.25\n0.5\n", "line 2 starts a second list"),
            ("taps,0.25,0.5\ntaps,1,2\n", "line 2 starts a second list"),
            ("b,1,2\na,0,1\n", "must not start with 0"),
            ("a,1,0.5\n", "alone do not make a filter"),
            ("b,0.5,0.5\nfeedback,1,-0.9\n", "line 2: 'feedback' may be part"),
            ("poles: 0.5 0.9\nb: 0.5 0.5\n", "line 1: 'poles' may be part"),
            (f"gain = 0.01\n{SECTIONS}", "line 1: 'gain' may be part"),
            ("([0.5, 0.5], [1, -0.9])", "2 rows of 2 .* ambiguous"),
            ("[0.5,\n0.5]\n[1,\n-0.9]\n", "2 rows of 2 .* ambiguous"),
            ("0.5\n[0.25, 0.5]\n", "only some numbers are in brackets"),
            ("Impulse response: 0.25\n0.5\n", "'impulse response' may be part"),
            ("b = [1, 2, 1]\ngain = 1/4\n", "line 2: 'gain' may be part"),
            ("b = [0.1]\na1 = -0.9\n", "line 2: 'a1' may be part"),
            ("b = [0.1]\nfb = [1, -x]\n", "line 2: 'fb' may be part"),
            ("b0,b1,b2,a0,a1,a2,gain\n1,2,1,1,-0.5,0.25,0.1\n", "column gain"),
            ("# name: fs\n48000\n\n# name: h\n0.25\n0.5\n", "second list"),
            (json.dumps(SECTIONS[:1], indent=1), "may be taps or a section"),
            (f"taps = {np.linspace(0, 1, 1501)!r}", "left out its middle"),
            ("0,25, 0,5, 0,25\n", "commas may mark decimals"),
            ("0.25 first tap\n0.5\n", "line 1: 'first' is not a number"),
            ("radix=16;\ncoefdata=\n0010,\n0020;\n", "not decimal"),
            ("taps = [0.1, 0.2,\n 0.3, 0.4,\n", "never closed"),
            ("% Filter Length : 51\nNumerator:\n0.1\n0.2\n", "2 of 51 taps"),
            ("% Denominator Length : 3\nNumerator:\n0.1\n0.2\n", "1 of 3 denominator"),
            ("% Number of Sections : 3\n" + FCF_SECTIONS, "2 of 3 sections"),
            (FCF_SECTIONS.partition("Scale")[0], "no scale values"),
            (DESIGN_TOOL_FIR[:-5], "3 of 4 taps"),
            ("ntaps,4.0\ntaps,1,2,3\n", "3 of 4 taps"),
            (DESIGN_TOOL_IIR.partition("\na,")[0], "cut short"),
            (DESIGN_TOOL_IIR.replace("digital", "analog"), "analog design"),
            (FCF_SECTIONS.replace("Decimal", "Hexadecimal"), "not decimal"),
            (FCF_SECTIONS.replace("Direct-Form II", "Lattice"), "direct form"),
            (FCF_SECTIONS.partition("0.25\n4")[0], "'scale values:' has no numbers"),
            ("0.25\n0.5\n".encode("utf-16"), "not UTF-8"),
            (npy([1, np.inf]), "finite numbers"),
            (npy(np.ones((2, 2, 2))), "shape"),
            (npy(np.array([{}])), "Object arrays"),
            (npy(TAPS)[:-4], "cannot reshape|all data"),
        ]:
            with (
                self.subTest(content=content),
                self.assertRaisesRegex(ValueError, rf"\A\S*taps\.\w+: .*({cause}).*\Z"),
            ):
                self.read(content)


if __name__ == "__main__":
    harness.main()
