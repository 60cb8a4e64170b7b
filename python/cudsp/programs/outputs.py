# SPDX-License-Identifier: GPL-3.0-or-later
"""Files that get their names only once all of them are whole."""

import os
import shutil
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .signals import ignore_signals, raise_on_signals

STANDARD_OUTPUT = "-"


class Output:
    """A file under a temporary name; or a pipe or a device, which is written as it is."""

    def __init__(self, name: str) -> None:
        self.name = "standard output" if name == STANDARD_OUTPUT else name
        self.size = 0
        self.target = Path(os.path.realpath(name))
        self._temporary: Path | None = None
        with self._naming_errors():
            if name in (STANDARD_OUTPUT, "/dev/stdout"):
                descriptor = take_standard_output()
            elif name.endswith("/") or os.path.exists(name) and not os.path.isfile(name):
                descriptor = os.open(name, os.O_WRONLY)
            else:
                partial = self.target.with_name(f"cudsp-{os.urandom(6).hex()}.partial")
                descriptor = os.open(partial, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o666)
                self._temporary = partial
                with suppress(OSError):  # It may be new, or on a disk without modes.
                    shutil.copymode(self.target, partial)
        self._file = os.fdopen(descriptor, "wb", buffering=0)

    def write(self, data: bytes | NDArray[Any]) -> None:
        rest = np.frombuffer(data, np.uint8).data
        self.size += len(rest)
        with self._naming_errors():
            while rest:
                rest = rest[os.write(self._file.fileno(), rest) :]

    def revise_start(self, header: bytes) -> None:
        """In a pipe it is too late for that."""
        if self._temporary:
            with self._naming_errors():
                os.pwrite(self._file.fileno(), header, 0)

    def close(self) -> None:
        with self._naming_errors():
            self._file.close()

    def publish(self) -> None:
        if self._temporary:
            with self._naming_errors():
                self._temporary.replace(self.target)

    def discard(self) -> None:
        if self._temporary:
            self._temporary.unlink(missing_ok=True)

    @contextmanager
    def _naming_errors(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise OSError(error.errno, error.strerror, self.name) from None


class Outputs:
    """On leaving a `with`, publishes its files; after an exception, removes them."""

    def __init__(self, inputs: Iterable[str | int]) -> None:
        """`inputs` are the paths or descriptors that must not be overwritten."""
        self._inputs = [os.stat(file) for file in inputs]
        self._files: list[Output] = []
        self._new_folders: list[Path] = []

    def make_folder(self, folder: Path) -> None:
        self._new_folders += [at for at in (folder, *folder.parents) if not at.exists()]
        folder.mkdir(parents=True, exist_ok=True)

    def open(self, name: str) -> Output:
        if self._is_input(sys.stdout.fileno() if name == STANDARD_OUTPUT else name):
            raise ValueError(f"the output {name} would overwrite an input")
        file = Output(name)
        self._files.append(file)
        if any(other.target == file.target for other in self._files[:-1]):
            raise ValueError(f"two outputs are both {file.name}")
        return file

    def __enter__(self) -> "Outputs":
        raise_on_signals()
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        ignore_signals()
        try:
            if not failure:
                for file in self._files:
                    file.close()
                for file in self._files:
                    file.publish()
        finally:
            for file in self._files:
                file.discard()
            for folder in self._new_folders:
                with suppress(OSError):  # It stays if it holds anything.
                    folder.rmdir()

    def _is_input(self, file: str | int) -> bool:
        if not os.path.exists(file):
            return False
        found = os.stat(file)
        is_stored = stat.S_ISREG(found.st_mode) or stat.S_ISBLK(found.st_mode)
        return is_stored and any(os.path.samestat(found, one) for one in self._inputs)


def take_standard_output() -> int:
    """From now on, what we or GNU Radio print goes to standard error instead."""
    descriptor = os.dup(sys.stdout.fileno())
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    return descriptor
