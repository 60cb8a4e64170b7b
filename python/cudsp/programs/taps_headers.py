# SPDX-License-Identifier: GPL-3.0-or-later
"""Holds a filter's file to what its header says, in comments too."""

import re

from .filters import DirectForm, Filter, Fir

NOT_DECIMAL = r"coefficient format *: *(hex|bin)|radix *= *(2|16)\b"
ABRIDGED = r"\[\s*(\S{1,60}\s+){3}\.\.\.,?(\s+\S{1,60}){3}\s*\]"
OTHER_STRUCTURE = r"filter structure *: *(?!direct|[fi]ir\b| )"
REFUSALS = {
    NOT_DECIMAL: "its numbers are not decimal: export them so",
    OTHER_STRUCTURE: "it is not in a direct form: convert it",
    ABRIDGED: "numpy has left out its middle: write it with savetxt",
    r"paramtype\W+analog": "it is an analog design: make a digital one",
}
COUNT = r'[ \t:=,;"]+(\d{1,9})(?:\.0*)?[^\w\n]*$'
# How a header announces the number of each thing.
COUNTS = {
    "taps": "ntaps|filter length|numerator length",
    "denominator coefficients": "denominator length",
    "sections": "number of sections",
}


def says(text: str, pattern: str) -> re.Match[str] | None:
    return re.search(pattern, text, re.IGNORECASE | re.MULTILINE)


def is_from_design_tool(text: str) -> bool:
    return bool(says(text, r"\brestype\b"))


def check_runnable(text: str) -> None:
    for pattern, reason in REFUSALS.items():
        if says(text, pattern):
            raise ValueError(reason)


def check_whole(text: str, found: Filter, is_scaled: bool) -> None:
    for things, count in counts_of(found).items():
        promise = says(text, rf"\b(?:{COUNTS[things]}){COUNT}")
        if promise and count < int(promise[1]):
            raise ValueError(
                f"it holds {count} of {promise[1]} {things}: is it cut short?"
            )
    if isinstance(found, Fir) and says(text, r"restype\W+iir"):
        raise ValueError("it is an IIR design without its row a: is it cut short?")
    if not is_scaled and says(text, "coefficient format") and says(text, "^sos matrix"):
        raise ValueError("its sections have no scale values: is it cut short?")


def counts_of(found: Filter) -> dict[str, int]:
    if isinstance(found, Fir):
        return {"taps": len(found.taps), "denominator coefficients": 1}
    if isinstance(found, DirectForm):
        return {"taps": len(found.b), "denominator coefficients": len(found.a)}
    return {"sections": len(found.rows)}
