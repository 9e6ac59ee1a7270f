"""`python -m strep_widgets results.csv -o report.html`"""

import argparse
import sys
import warnings
from collections.abc import Sequence
from pathlib import Path

from . import StrepError, StrepWarning, read_results


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python -m strep_widgets",
        description="Turn a table of results into one interactive HTML file.",
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("results", type=Path, help="a CSV, TSV, Excel, Parquet, JSON or Markdown file, or a folder")
    add("-o", "--output", type=Path, help="the file to write (default: the input's name, as .html)")
    add("--settings", type=Path, help="a file from save_settings or the Download menu")
    add("--title", help="the report's heading (default: the input's name)")
    add("--allow-pickle", action="store_true", help="open a pickle that you trust")
    return parser


def _report(arguments: argparse.Namespace) -> Path:
    results = read_results(arguments.results, allow_pickle=arguments.allow_pickle)
    stem = arguments.results.resolve().stem
    output: Path = arguments.output or Path(f"{stem}.html")
    for given in filter(None, (arguments.results, arguments.settings)):
        if output.exists() and given.exists() and output.samefile(given):
            raise StrepError(f"The report would overwrite {str(given)!r}. Give -o another name.")

    from . import StrepModel, export  # slow to import, so only once the input is known to be good

    model = StrepModel(results, settings=arguments.settings)
    return export.to_html(model, output, title=arguments.title or stem)


def _main(argv: Sequence[str] | None = None) -> int:
    arguments = _parser().parse_args(argv)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", StrepWarning)
        try:
            written = _report(arguments)
        except StrepError as error:
            print(f"error: {error}", file=sys.stderr)
            return 1
    for message in dict.fromkeys(str(warning.message) for warning in caught):
        print(f"warning: {message}", file=sys.stderr)
    print(f"Wrote {written}")
    return 0


if __name__ == "__main__":
    sys.exit(_main())
