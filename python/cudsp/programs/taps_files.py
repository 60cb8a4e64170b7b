# SPDX-License-Identifier: GPL-3.0-or-later
"""Reads a filter from gr_filter_design's CSV, MATLAB's .fcf, .npy or plain numbers."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .filters import DirectForm, Filter, Fir, Sections
from .number_lists import NumberList, number_lists
from .taps_asides import FACTORS, check_aside
from .taps_headers import check_runnable, check_whole, is_from_design_tool

Rows = NDArray[Any] | list[list[complex]]

ROLES = {
    "b": ("b", "h", "taps", "num", "numer", "numerator", "coefficients", "coeffs"),
    "a": ("a", "den", "denom", "denominator"),
    "sos": ("sos", "sos matrix", "sections"),
    "gains": ("g", "scale values"),
}
ROLE_OF_LABEL = {label: role for role, labels in ROLES.items() for label in labels}
HEADS = [
    ("b0", "b1", "b2", "a0", "a1", "a2"),
    ("b", "a"),
    ("re", "im"),
    ("real", "imag"),
    ("real", "imaginary"),
    ("i", "q"),
]


def read_taps(path: str) -> Filter:
    return read(path, as_sections=False)


def read_sections(path: str) -> Filter:
    """The same, but numbers without a label are second-order sections."""
    return read(path, as_sections=True)


def read(path: str, as_sections: bool) -> Filter:
    try:
        if Path(path).suffix.lower() == ".npy":
            return from_table(load_array(path), [], as_sections)
        return from_text(Path(path).read_text("utf-8-sig", "replace"), as_sections)
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None


def load_array(path: str) -> NDArray[Any]:
    with open(path, "rb") as file:
        try:
            array = np.lib.format.read_array(file)  # type: ignore[no-untyped-call]
        except (OSError, ValueError):
            raise
        except Exception as error:  # numpy reads the header as Python, and trusts it.
            raise ValueError("its header is damaged") from error
    if array.dtype.kind not in "iufc" or not np.all(np.isfinite(array)):
        raise ValueError("it must hold finite numbers")
    if (table := np.atleast_2d(array.squeeze())).ndim > 2 or not table.size:
        raise ValueError(f"an array of shape {array.shape} is no filter")
    return simplest(table if array.ndim > 1 else table.T)


def from_text(text: str, as_sections: bool) -> Filter:
    if "\0" in text:
        raise ValueError("it is not UTF-8 text; a sound file goes with --response")
    check_runnable(text)
    lists = number_lists(text)
    parts = parts_by_role(lists, has_settings=is_from_design_tool(text))
    found = from_parts(parts, as_sections)
    check_whole(text, found, is_scaled="gains" in parts)
    for one in lists:
        if isinstance(found, Fir) and one.is_setting and one.words == ["fs"]:
            found.rate = one.rows[0][0].real
    return found


def parts_by_role(lists: list[NumberList], has_settings: bool) -> dict[str, NumberList]:
    """Leaves out titles and settings. Numbers without a known label have the role "".

    With `has_settings`, a line with an unknown label is one, whatever it holds.
    """
    parts: dict[str, NumberList] = {}
    is_labelled = any(role_of(one) and one.rows for one in lists)
    below_numbers = False
    for one in lists:
        role = role_of(one)
        is_array = one.groups and {*"[{"} & {*one.text}
        if one.error and (role or is_array and not is_labelled):
            raise ValueError(one.error)
        if below_numbers and not role:
            raise ValueError(f"line {one.line}: {one.label[:40]!r} is not a number")
        below_numbers = bool(one.rows) and not one.is_inline

        if not one.rows and role in ("a", "gains"):
            raise ValueError(f"line {one.line}: {one.label!r} has no numbers")
        is_aside = not role and (one.is_setting or one.is_inline and is_labelled)
        if (is_aside or one.error) and not has_settings:
            check_aside(one)
        if is_aside or not one.rows:
            continue
        if role in parts or parts and not (role and all(parts)):
            raise ValueError(
                f"line {one.line} starts a second list of numbers: keep one filter in "
                "a file, and label the lists of an IIR filter b and a"
            )
        parts[role] = one
    return parts


def role_of(numbers: NumberList) -> str:
    label = " ".join(numbers.words)
    return ROLE_OF_LABEL.get(label.removesuffix(" coefficients"), "")


def from_parts(parts: dict[str, NumberList], as_sections: bool) -> Filter:
    gains = table_of(parts["gains"]) if "gains" in parts else None
    found: Filter
    match sorted({*parts} - {"gains"}):
        case [""]:
            found = from_table(table_of(parts[""]), parts[""].words, as_sections)
        case ["b"]:
            found = Fir(list_of(parts["b"]))
        case ["sos"]:
            found = sections(table_of(parts["sos"]))
        case ["a", "b"] if all(table_of(one)[1:, 2:].size for one in parts.values()):
            found = sections(np.hstack([table_of(parts["b"]), table_of(parts["a"])]))
        case ["a", "b"]:
            found = direct_form(list_of(parts["b"]), list_of(parts["a"]))
        case []:
            raise ValueError("it holds no taps")
        case roles:
            raise ValueError(f"{' and '.join(roles)} alone do not make a filter")
    return found if gains is None else scaled(found, gains)


def scaled(found: Filter, gains: NDArray[Any]) -> Sections:
    if not isinstance(found, Sections):
        raise ValueError("it has scale values, but no sections")
    if np.iscomplexobj(gains):
        raise ValueError("its scale values must be real")
    with np.errstate(over="ignore", invalid="ignore"):
        found.rows[0, :3] *= np.prod(gains)
    if not np.all(np.isfinite(found.rows)):
        raise ValueError("its scale values overflow")
    return found


def from_table(table: NDArray[Any], names: list[str], as_sections: bool) -> Filter:
    """`names` are the words above it, which may be those of its columns."""
    height, width = table.shape
    if width > 1 and (known := next((h for h in HEADS if {*h} <= {*names}), None)):
        if len(names) > width:
            raise ValueError(f"its heading has {len(names)} words for {width} columns")
        if factors := FACTORS & {*names}:
            raise ValueError(
                f"its column {factors.pop()} may be in the others or not: apply it"
            )
        # A first column that counts the rows may have no name.
        columns = [table[:, names.index(name) - len(names)] for name in known]
        if len(columns) == 6:
            return sections(np.column_stack(columns))
        first, second = columns
        return direct_form(first, second) if "b" in known else Fir(first + 1j * second)
    if as_sections:
        return sections(table)
    if seem_sections(table):
        if height > 1:
            return sections(table)
        raise ValueError(
            "its six numbers may be taps or a section: put taps in a column, "
            "or give it as --sections"
        )
    if height == 1 or width == 1:
        return Fir(table.ravel())
    if is_counted(table, has_heading=bool(names)):
        return Fir(table[:, 1])
    raise ValueError(f"{height} rows of {width} numbers are ambiguous: {advice(table)}")


def is_counted(table: NDArray[Any], has_heading: bool = False) -> bool:
    """Whether the first of two columns counts the rows. It is not so in 0,5 and 1,5."""
    counts = table[0, 0] in (0, 1) and np.all(np.diff(table[:, 0]) == 1)
    return bool(
        table.shape[1] == 2 and counts and (has_heading or np.any(table.real % 1))
    )


def seem_sections(rows: Rows) -> bool:
    return all(len(row) == 6 and row[3] == 1 for row in rows)


def advice(table: NDArray[Any]) -> str:
    if table.shape[1] == 2:
        return "head the columns real,imag or b,a, or write decimals with a point"
    if table.shape[1] == 6:
        return "give sections as --sections, or put taps in one row or column"
    return "label an IIR filter's rows b and a, or put taps in one row or column"


def table_of(numbers: NumberList) -> NDArray[Any]:
    """In a pair of brackets, a list may be broken into lines anywhere."""
    rows, groups = numbers.rows, [group for group in numbers.groups if group]
    if groups and sum(map(len, groups)) != sum(map(len, rows)):
        raise ValueError(
            f"from line {numbers.line} on, only some numbers are in brackets"
        )
    if len(numbers.groups) > 1:
        rows = groups
    elif groups and not (role_of(numbers) == "sos" or seem_sections(rows)):
        rows = [[value] for value in groups[0]]
    if len({len(row) for row in rows}) > 1:
        raise ValueError(
            f"the rows from line {numbers.line} on differ in length: put taps in one row "
            "or column, with decimal points, or label an IIR filter's rows b and a"
        )
    return simplest(rows)


def list_of(numbers: NumberList) -> NDArray[Any]:
    table = table_of(numbers)
    if len(table) > 1 and is_counted(table):
        return table[:, 1]
    if 1 not in table.shape:
        raise ValueError(
            f"line {numbers.line}: {numbers.label!r} must be one row or one column, "
            "with decimal points"
        )
    return table.ravel()


def simplest(values: Rows) -> NDArray[Any]:
    """Real, if no value has an imaginary part."""
    array = np.array(values, complex)
    return array if np.any(array.imag) else array.real


def direct_form(b: NDArray[Any], a: NDArray[Any]) -> DirectForm:
    if a[0] == 0:
        raise ValueError("the denominator must not start with 0")
    return DirectForm(b, a)


def sections(table: NDArray[Any]) -> Sections:
    if table.shape == (6, 1):
        table = table.T
    if table.shape[1] != 6 or np.iscomplexobj(table):
        raise ValueError("each section must be a row of six real numbers")
    return Sections(table)
