# SPDX-License-Identifier: GPL-3.0-or-later
"""A .grc file: reading, checking and writing it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

Fields = dict[str, Any]

MOST_DEPTH = 50
MOST_VALUES = 500_000  # A block has about 50.


@dataclass(eq=False)
class Block:
    """A view of one entry under "blocks"."""

    fields: Fields

    @property
    def name(self) -> str:
        return str(self.fields["name"])

    @property
    def kind(self) -> str:
        return str(self.fields["id"])

    @property
    def parameters(self) -> Fields:
        return dict(self.fields["parameters"])

    @property
    def state(self) -> str:
        state = self.fields["states"].get("state")
        return str(state) if state in ("disabled", "bypassed") else "enabled"

    def text(self, parameter: str, default: str = "") -> str:
        return str(self.parameters.get(parameter, default)).strip()

    def become(self, kind: str, parameters: Fields) -> None:
        self.fields.update(id=kind, parameters=parameters)


class Document:
    def __init__(self, path: str | Path) -> None:
        """Raises ValueError if the file is not a whole flowgraph."""
        try:
            self._fields = parse(Path(path))
            check_size(self._fields)
            check(self._fields)
        except ValueError as error:
            raise ValueError(f"{path} is not a Companion flowgraph: {error}") from None
        self.blocks = [Block(fields) for fields in self._fields.get("blocks", [])]
        # Each is a source, its port, a sink and its port.
        self.connections = [
            tuple(map(str, ends)) for ends in self._fields.get("connections", [])
        ]
        self.is_cpp = (
            self._fields["options"]["parameters"].get("output_language") == "cpp"
        )

    def text(self) -> str:
        """Laid out as Companion does it, so that a diff shows only the swaps."""
        return "\n".join(
            yaml.dump({key: value}, Dumper=Dumper, sort_keys=False)
            for key, value in self._fields.items()
        )


class Loader(yaml.SafeLoader):
    def fetch_more_tokens(self) -> None:
        """PyYAML takes seconds over a run of open brackets before its stack runs out."""
        if self.flow_level > MOST_DEPTH:
            raise RecursionError
        super().fetch_more_tokens()


class Dumper(yaml.SafeDumper):
    def flat_list(self, items: list[object]) -> yaml.Node:
        """A coordinate or a connection takes one line."""
        nested = any(isinstance(item, list | dict) for item in items)
        return self.represent_sequence("tag:yaml.org,2002:seq", items, not nested)


Dumper.add_representer(list, Dumper.flat_list)


def parse(path: Path) -> Any:  # noqa: ANN401
    with path.open("rb") as file:
        try:
            if b"<flow_graph>" in file.peek()[:200]:
                return yaml.load(yaml_of_xml(path), Loader)
            return yaml.load(file, Loader)
        except yaml.MarkedYAMLError as error:
            line = error.problem_mark.line + 1 if error.problem_mark else "?"
            raise ValueError(f"line {line}: {error.problem}") from None
        except yaml.YAMLError:
            raise ValueError("it is not text in UTF-8") from None
        except RecursionError:
            raise ValueError("it is nested too deeply") from None
        except (AttributeError, LookupError):  # As from "!!bool maybe".
            raise ValueError("a value does not fit its YAML tag") from None


def yaml_of_xml(path: Path) -> str:
    """Companion saved XML until GNU Radio 3.7."""
    from gnuradio.grc.converter.flow_graph import from_xml
    from gnuradio.grc.core.io.yaml import dump

    try:
        return str(dump(from_xml(str(path))))
    except Exception as error:  # It checks nothing, so it fails in many ways.
        raise ValueError("its XML is damaged") from error


def check_size(fields: object) -> None:
    """With YAML's aliases, a short text can stand for a huge or an endless tree."""
    waiting = [(fields, 0)]
    for _ in range(MOST_VALUES):
        if not waiting:
            return
        value, depth = waiting.pop()
        if depth > MOST_DEPTH:
            raise ValueError("it is nested too deeply")
        if isinstance(value, dict | list | tuple):
            parts = value.values() if isinstance(value, dict) else value
            waiting += [(part, depth + 1) for part in parts]
    raise ValueError(f"it holds over {MOST_VALUES} values")


def has(fields: object, **types: type) -> bool:
    return isinstance(fields, dict) and all(
        isinstance(fields.get(key), kind) for key, kind in types.items()
    )


def check(fields: Any) -> None:  # noqa: ANN401
    if not has(fields, options=dict) or not has(fields["options"], parameters=dict):
        raise ValueError("it has no options")
    if not has(fields, metadata=dict) or not has(fields["metadata"], file_format=int):
        raise ValueError("it has no file_format number, so it may be cut short")
    blocks, connections = fields.get("blocks", []), fields.get("connections", [])
    if not isinstance(blocks, list) or not isinstance(connections, list):
        raise ValueError("its blocks and its connections must be lists")
    for number, block in enumerate(blocks, 1):
        if not has(block, name=str, id=str, parameters=dict, states=dict):
            raise ValueError(f"block {number} lacks its name, id, parameters or states")
    for number, ends in enumerate(connections, 1):
        if not isinstance(ends, list) or len(ends) != 4:
            raise ValueError(f"connection {number} is not two blocks with their ports")
