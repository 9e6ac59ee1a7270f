"""The commands' arguments and their help."""

import argparse
import math
from pathlib import Path

from .. import __version__
from ..core.rules import SCALES

_DATA = "a table of results (CSV, Excel, JSON, Markdown, LaTeX, ...), a runs file or an HTML report"
_STATUS = "exit status: 0 for success, 1 for a failed verification or check, 2 for bad input"
_EXAMPLES = """examples:
  strep-widgets rank results.csv --top 10
  strep-widgets report results.csv -o report.html
  strep-widgets verify label.svg report.html
  strep-widgets check main.csv branch.csv --tolerance latency_ms=25%"""
_REPORT = "Turn a table of results into one interactive HTML file."
_RANK = "Print the shortlist and the leaderboard of each comparison."
_CHECK = """Compare two tables of results, and print the changes as Markdown for a pull request.

The check fails where a measurement got worse by more than its tolerance and its noise, or
by five times its tolerance; where a measurement, a repeat or a method is lost; and where
a method newly breaks a limit of --settings."""
_VERIFY = """Score the data by the label's own rules, and compare the result with the facts in the
label and with all that it shows. This tells whether the label follows from the table,
not whether the table is true."""


def command_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="strep-widgets",
        description="Choose and report ML models by what they achieve and what they cost.",
        epilog=f"{_EXAMPLES}\n\n{_STATUS}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(title="commands", dest="command", required=True)
    for name, summary, description, add in (
        ("report", "write the explorer as one HTML file", _REPORT, _add_report),
        ("rank", "print the shortlist and the leaderboard", _RANK, _add_rank),
        ("verify", "check a label against its data", _VERIFY, _add_verify),
        ("check", "fail if results got worse, for CI", _CHECK, _add_check),
    ):
        add(
            commands.add_parser(
                name,
                help=summary,
                description=description,
                epilog=_STATUS,
                formatter_class=argparse.RawDescriptionHelpFormatter,
                allow_abbrev=False,
            )
        )
    return parser


def _add_reading(parser: argparse.ArgumentParser, settings: bool = True) -> None:
    add = parser.add_argument
    if settings:
        add("--settings", type=Path, help="a file from save_settings or the Download menu")
    add("--allow-pickle", action="store_true", help="open a pickle that you trust")
    add("--sheet", type=_sheet, help="which table of a file with several: a name, or from 0")
    add("--decimal", choices=[".", ","], metavar="MARK", help="the decimal mark: . or ,")
    add("--encoding", help="the encoding of a file that is not Unicode, such as cp1251")


def _add_report(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("results", type=Path, metavar="FILE", help=_DATA)
    add("-o", "--output", type=Path, help="the file to write (default: the input's name, as .html)")
    add("--title", help="the report's heading (default: the input's name)")
    _add_reading(parser)


def _add_rank(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("results", type=Path, metavar="FILE", help=_DATA)
    formats = ["text", "markdown", "csv", "json"]
    add("-f", "--format", choices=formats, default="text", help="what to print (default: text)")
    add("--top", type=_count, metavar="N", help="only the best N of each leaderboard")
    for role in ("dataset", "task", "environment"):
        add(f"--{role}", action="append", metavar="NAME", help=f"only this {role}; may be repeated")
    add(
        "--weight",
        action="append",
        type=_weight,
        metavar="NAME=NUMBER",
        help="the weight of a group or a property; may be repeated, and the others get 0",
    )
    add("--scale", choices=list(SCALES), help="how measurements become indices (default: balanced)")
    add(
        "--tolerance",
        type=_share,
        metavar="SHARE",
        help="the quality that the cheapest pick may give up, as 2%% or 0.02 (default: 1%%)",
    )
    _add_reading(parser)


def _add_verify(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("label", type=Path, metavar="LABEL", help="the label's SVG")
    parser.add_argument("data", type=Path, metavar="DATA", help=_DATA)
    _add_reading(parser, settings=False)


def _add_check(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("before", type=Path, metavar="BEFORE", help=_DATA)
    add("after", type=Path, metavar="AFTER", help="the same, after the change")
    add(
        "--tolerance",
        action="append",
        type=_tolerance,
        metavar="[NAME=]SHARE",
        help="how much worse a measurement may get, as 5%% or 0.05. NAME is a property, a group "
        "or 'costs'; with none it holds for all. May be repeated "
        "(default: quality=1%%, costs=10%%)",
    )
    add(
        "--allow-missing",
        action="append",
        metavar="NAME",
        help="a column or a method whose measurements may be lost; may be repeated",
    )
    _add_reading(parser)


def _sheet(text: str) -> str | int:
    return int(text) if text.isdecimal() else text


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number of rows. Write 10, say.")
    return int(text)


def _number(text: str, example: str) -> float:
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if not 0 <= number < math.inf:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number of 0 or more. Write {example}.")
    return number


def _share(text: str) -> float:
    number = _number(text.strip().removesuffix("%"), "5% or 0.05")
    if text.strip().endswith("%"):
        return number / 100
    if number >= 1:
        raise argparse.ArgumentTypeError(
            f"{text!r} would be {number:.0%}. Write {number:g}% or {number:.0%}, as you mean."
        )
    return number


def _tolerance(text: str) -> tuple[str, float]:
    name, _, share = text.rpartition("=")
    return name, _share(share)


def _weight(text: str) -> tuple[str, float]:
    name, _, weight = text.rpartition("=")
    if not name:
        raise argparse.ArgumentTypeError(f"{text!r} names nothing. Write quality=3, say.")
    return name, _number(weight, "quality=3, say")
