# SPDX-License-Identifier: GPL-3.0-or-later
"""Strips what languages and tools write around a filter's numbers."""

import re

BLOCK_COMMENT = re.compile(r"^[ \t]*/\*.*?(?:\*/|\Z)", re.DOTALL | re.MULTILINE)
ABOVE_NUMBERS = r"(?=(?:\n[#%].*){0,9}\n\s*[-+.\d(])"
B_AND_A = re.compile(
    r'(?P<before>(?:[\w" ]*[,;\t])?)[" ]*[ab][" ]*(?P<mark>[,;\t])[" ]*[ab][" ,;\t]*'
)
REWRITES = [
    # pandas heads a column without a name 0, beside the one that counts the rows.
    (r"\A[,;\t]0(?=\n0[,;\t])", "value"),
    # Octave, and numpy's savetxt, put labels in comments.
    (r"^# name: (\w+)$", r"\1:"),
    (rf"^[#%] *(b|a|num(?:erator)?|den(?:om|ominator)?):? *${ABOVE_NUMBERS}", r"\1:"),
    # Comments. A spreadsheet's #N/A or #REF! stands where a number should, and is none.
    (r"/\*.*?(?:\*/|$)|(?:^[^\w\n]*?%|[ \t]%|//|#(?!n/a|[a-z/0]+[!?])).*", ""),
    # Arrays as numpy and R show them.
    (r"\b(?:(?:np\.|numpy\.)?(?:as)?array|c)\(", " ("),
    (r"\bnp\.(?:float|complex|int)\d+\(([^()\n]*)\)", r"\1"),
    (r"^ *\[\d+\] +(?=[-\d])", ""),
    (r",\s{0,99}dtype=[\w.]+", ""),
    # Any other function's name is a label, and its first argument is not part of that.
    (r"(?<=\w)(?=\(\[|\([-+]?[\d.]+,)", " "),
    # The members of a JSON object.
    (r'(?<=[\]\d]), *(?="\w+": )', "\n"),
]


def plain_lines(text: str) -> list[str]:
    """In lower case, and without comments."""
    text = "\n".join(text.lower().replace("\N{MINUS SIGN}", "-").splitlines())
    text = BLOCK_COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text)
    for pattern, replacement in REWRITES:
        text = re.sub(pattern, replacement, text, flags=re.MULTILINE)
    return with_b_and_a_level(text.split("\n"))


def with_b_and_a_level(lines: list[str]) -> list[str]:
    """A spreadsheet leaves the cells below the shorter column empty. They mean zero."""
    headings = (B_AND_A.fullmatch(line) for line in lines)
    if not (heading := next(filter(None, headings), None)):
        return lines
    mark, top = heading["mark"], lines.index(heading[0])
    rows = [line.split(mark) for line in lines]
    first = heading["before"].count(mark)
    table = [row for row in rows[top + 1 :] if len(row) == len(rows[top])]
    table = [row for row in table if "".join(row[first:]).strip(' "')]
    for column in (first, first + 1):
        for row in reversed(table[1:]):
            if row[column].strip(' "'):
                break
            row[column] = "0"
    return [mark.join(row) for row in rows]
