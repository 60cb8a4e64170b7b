# SPDX-License-Identifier: GPL-3.0-or-later
"""Filters, spectra and FM reception for recordings, on the GPU."""

import io
import signal
import sys

from . import convert, filter, fm, info, spectrum
from .options import Parser, add_placement, apply_placement
from .signals import Stopped, end_by, end_on_signals

PROGRAMS = {
    "filter": filter,
    "spectrum": spectrum,
    "fm": fm,
    "convert": convert,
    "info": info,
}


def make_parser() -> Parser:
    parser = Parser(
        prog="cudsp",
        description=__doc__,
        epilog="example:\n  cudsp spectrum capture.cu8 --rate 2.4M -o capture.png",
    )
    commands = parser.add_subparsers(dest="program", required=True, metavar="PROGRAM")
    for name, program in PROGRAMS.items():
        summary, _, example = str(program.__doc__).partition("\n\n")
        command = commands.add_parser(
            name, help=summary, description=summary, epilog=example
        )
        program.add_arguments(command)
        add_placement(command)
    return parser


def one_line(error: Exception) -> str:
    text = str(error) or "out of memory"
    if isinstance(error, OSError) and error.filename:
        text = f"{error.filename}: {error.strerror}"
    return " ".join(text.removeprefix("cudsp: ").splitlines())


def main() -> None:
    if not (isinstance(sys.stdout, io.TextIOWrapper) and sys.stderr):
        sys.exit("cudsp: a standard stream is closed: send it to /dev/null instead")
    sys.stdout.reconfigure(errors="surrogateescape")  # Files' names need not be text.
    given = make_parser().parse_args()
    apply_placement(given)
    end_on_signals()
    try:
        PROGRAMS[given.program].run(given)
        sys.stdout.flush()
    except Stopped as stopped:
        end_by(stopped.args[0])
    except BrokenPipeError:
        end_by(signal.SIGPIPE)
    except (MemoryError, OSError, RuntimeError, ValueError) as error:
        sys.exit(f"cudsp {given.program}: {one_line(error)}")


if __name__ == "__main__":
    main()
