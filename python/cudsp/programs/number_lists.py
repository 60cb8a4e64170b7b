# SPDX-License-Identifier: GPL-3.0-or-later
"""Finds the lists of numbers in a text from a program, a spreadsheet or a person."""

import cmath
import csv
import re
from dataclasses import dataclass, field

from .taps_dialects import plain_lines

UNSIGNED = r"(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?"
LONE_NUMBER = re.compile(rf"[+-]?{UNSIGNED}")
COMMA_NUMBER = r"[+-]?\d+,\d+(?:e[+-]?\d+)?"
NUMBER_START = r"[+-]?(?:\.?\d|(?:nan|inf|infinity)\b)"
UNLABELLED = re.compile(rf"""[\s,;|"'\[{{(]*({NUMBER_START}|[\]}})]|$)""")
# Only a whole run of separators is tried, so that a long one takes linear time.
GAP = r"(?<![\s,;|:])[\s,;|:]+(?![\s,;|:])"
LABELLED = re.compile(rf"""(.*?){GAP}(["'\[{{(]*\s*{NUMBER_START}.*)""")
NO_VALUE = re.compile(r"\W*(#|n/?a\b|null\b|none\b)")
PADDING = " \t\xa0,;|"
# A title may start with a date, or with a number that has a unit.
TITLE = re.compile(
    r"\W*(\d{4}-\d\d-\d\d|\d[\d.,]*[ -]?"
    r"([kmg]?(hz|s/s|sps)|db|st|nd|rd|th|order|(tap|pole|point|bit|section|coefficient)s?)\b)"
)

# Where a list opens. Parentheses without a comma hold a complex number.
OPENING = re.compile(r"(?=[\[{]|\([^()]*,)")


@dataclass
class NumberList:
    """A line of text, with the numbers that are on it or below it."""

    line: int
    label: str = ""
    text: str = ""  # All of the label's line.
    rows: list[list[complex]] = field(default_factory=list)
    is_inline: bool = False  # Its numbers ended with the label's line.
    groups: list[list[complex]] = field(default_factory=list)  # One for each bracket.
    error: str = ""  # What is wrong with the rest of that line, if it is to be numbers.

    @property
    def words(self) -> list[str]:
        return re.findall(r"\w+", self.label)

    @property
    def is_setting(self) -> bool:
        """Whether it is one number, on the line of its label."""
        return self.is_inline and len(self.rows[0]) == 1

    def add_line(self, pieces: list[list[complex]]) -> None:
        """Each piece after the first follows an opening bracket."""
        if row := [value for piece in pieces for value in piece]:
            self.rows.append(row)
        if self.groups:
            self.groups[-1] += pieces[0]
        self.groups += pieces[1:]


def number_lists(text: str) -> list[NumberList]:
    """Labels are in lower case. Comments and empty lines are left out."""
    lines = plain_lines(text)
    # No whole number is written as -0 or as 05.
    decimal_commas = any(
        re.fullmatch(COMMA_NUMBER, line.strip(PADDING))
        and re.search(r"(?<!\d)-0,|\d,0\d", line)
        for line in lines
    )
    lists: list[NumberList] = []
    open_brackets = 0
    for number, line in enumerate(lines, 1):
        label, rest = split_label(line.strip(PADDING))
        opened = sum(map(rest.count, "[{")) - sum(map(rest.count, "]}"))
        pieces, error = OPENING.split(rest), ""
        try:
            numbers = [parse_row(piece, decimal_commas) for piece in pieces]
            open_brackets += opened
        except ValueError as reason:
            numbers, error = [[] for _ in pieces], f"line {number}: {reason}"
        if label:
            runs_on = opened > 0 or re.search(r"=[^][{}()=]*,$", line.rstrip())
            lists.append(NumberList(number, label, line, error=error))
            lists[-1].is_inline = any(numbers) and not runs_on
        elif error:
            raise ValueError(error)
        elif rest and (not lists or lists[-1].is_inline):
            lists.append(NumberList(number))
        if rest:
            lists[-1].add_line(numbers)
    if open_brackets > 0:
        raise ValueError("a bracket is never closed: is it cut short?")
    return lists


def split_label(line: str) -> tuple[str, str]:
    """The text that a line starts with, and the rest, from the first number on."""
    if not line.strip(PADDING + "\"'=-*_`") or line.startswith("sep="):
        return "", ""
    if TITLE.match(line):
        return line, ""
    if UNLABELLED.match(line) or NO_VALUE.match(line):
        return "", line
    if "=" in line:  # As in: const float taps[3] = {
        name, _, rest = line.partition("=")
        names = re.findall(r"\w+", name.partition("[")[0])
        return names[-1] if names else name, rest
    found = LABELLED.fullmatch(line)
    return (found[1], found[2]) if found else (line, "")


def parse_row(text: str, decimal_commas: bool) -> list[complex]:
    if LONE_NUMBER.fullmatch(text):  # Long filters come so, and the rest is slow.
        return [parse_number(text)]
    if found := re.search(r"(?<!\w)\([\d.]+\)", text):
        raise ValueError(f"{found[0]} may be negative or not: write it without brackets")
    text = re.sub(r"[\[\]{}()]|\.\.\.$", " ", text).replace("'", '"').strip(PADDING)
    # The two parts of a complex number may have spaces between them.
    text = re.sub(rf"(?<=[\d.]) +([+-]) *(?={UNSIGNED}[ij])", r"\1", text)
    if re.search(r"\b0,\d", text) and re.fullmatch(r"(-?\d+(,\d+)?(,\s+|$)){2,}", text):
        raise ValueError("its commas may mark decimals or part numbers: use points")
    text = re.sub(r",\s+", ",", text)
    delimiter = next((mark for mark in ";|\t," if mark in text), " ")
    if delimiter == "," and (decimal_commas or re.search(r"\d +[\d+-]", text)):
        delimiter = " "
    try:
        cells = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
    except csv.Error as error:
        raise ValueError(error) from None
    cells = [cell.strip(PADDING) for cell in cells]
    filled = [index for index, cell in enumerate(cells) if cell]
    cells = cells[filled[0] : filled[-1] + 1] if filled else []
    return [parse_number(cell) for cell in cells]


def parse_number(cell: str) -> complex:
    if not cell:
        raise ValueError("a number is missing between two others")
    if re.fullmatch(r"[+-]?[1-9]\d{0,2},\d{3}", cell):
        raise ValueError(
            f"the comma in {cell} may mark decimals or thousands: use a point"
        )
    plain = re.sub(r"(?<=[\d.])f$", "", re.sub(r"i$", "j", cell.replace(",", ".")))
    try:
        value = complex(plain)
    except ValueError:
        raise ValueError(f"{cell[:40]!r} is not a number") from None
    if not cmath.isfinite(value):
        raise ValueError(f"{cell!r} is not a finite number")
    return value
