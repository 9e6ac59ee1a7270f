"""`python -m strep_widgets results.csv -o report.html`, and the commands of `strep-widgets`."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from .cli.arguments import REPORT, add_report
from .cli.running import FAILED, main, run

_COMMANDS = ("report", "rank", "verify", "check")


def _main(argv: Sequence[str] | None = None) -> int:
    given = sys.argv[1:] if argv is None else list(argv)
    if given[1:] and given[0] in _COMMANDS and not Path(given[0]).exists():
        return main(given)
    parser = argparse.ArgumentParser(
        prog="python -m strep_widgets",
        description=REPORT,
        epilog=f"It also takes the commands of strep-widgets: {', '.join(_COMMANDS)}.",
        allow_abbrev=False,
    )
    add_report(parser)
    parser.set_defaults(command="report")
    return run(parser.parse_args(given), bad_input=FAILED)


if __name__ == "__main__":
    sys.exit(_main())
