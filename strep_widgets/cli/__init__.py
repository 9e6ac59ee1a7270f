"""The command `strep-widgets`. Mistakes and warnings are one line each, on standard error."""

import io
import os
import sys
import warnings
from collections.abc import Sequence

from ..core.errors import StrepError, StrepWarning
from .arguments import command_parser

SUCCESS, FAILED, BAD_INPUT = 0, 1, 2


def main(argv: Sequence[str] | None = None) -> int:
    arguments = command_parser().parse_args(argv)
    from .commands import COMMANDS  # slow to import, and --help needs none of it

    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", StrepWarning)
        try:
            text, passed = COMMANDS[arguments.command](arguments)
        except StrepError as error:
            print(f"error: {error}", file=sys.stderr)
            return BAD_INPUT
    for message in dict.fromkeys(str(warning.message) for warning in caught):
        print(f"warning: {message}", file=sys.stderr)
    _write(text)
    return SUCCESS if passed else FAILED


def _write(text: str) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    try:
        print(text.rstrip("\n"), flush=True)
    except BrokenPipeError:  # as under `| head`; Python would flush again on exit
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
