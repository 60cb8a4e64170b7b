# SPDX-License-Identifier: GPL-3.0-or-later
"""Tells a title or a setting from a part of a filter under an unknown label."""

import re

from .number_lists import NumberList

# Such a number may be in the coefficients already, or still to be applied.
FACTORS = {"g", "gain", "k", "scale", "feedback"}
# A label with one of these describes the filter, and is no part of it.
DESCRIPTION = re.compile(
    r"rate|freq|order|len|size|cut_?off|trans|width|atten|ripple|band|pass|edge|decim"
    r"|interp|radix|version|date|bits|beta|alpha|delay"
    r"|\b(f[scp]?\d?|sr|n|[bnd]l|n(um)?_?taps)\b"
)
NUMBERED_TITLE = re.compile(r"[^=:]*[^\W\d][ \t,;]+\d+\W*")  # As in: Filter 2


def check_aside(aside: NumberList) -> None:
    """For a labelled line whose numbers are about to be passed over."""
    if not is_harmless(aside):
        raise ValueError(
            f"line {aside.line}: {aside.label[:40]!r} may be part of the filter: "
            "label it b, a or g if so, and start it with # if not"
        )


def is_harmless(aside: NumberList) -> bool:
    if FACTORS & {*aside.words[-1:]}:
        return aside.is_setting and aside.rows == [[1]]
    if DESCRIPTION.search(aside.label):
        return True
    if aside.error:
        return not re.search(r"= *\(?[\[{]", aside.text)
    return bool(NUMBERED_TITLE.fullmatch(aside.text))
