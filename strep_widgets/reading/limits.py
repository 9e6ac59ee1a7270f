"""The sizes past which input is refused."""

from ..core.errors import StrepError

ROWS = 5_000_000
COLUMNS = 20_000
FILE_BYTES = 2_000_000_000
CELL_CHARACTERS = 100_000
LATEX_CHARACTERS = 5_000_000
"""Of a LaTeX source, also once its macros are expanded."""
SPANNED_CELLS = 2_000_000
"""Of an HTML or LaTeX table, once its spans are filled in."""


def check_shape(rows: int, columns: int) -> None:
    if rows > ROWS:
        raise StrepError(
            f"The table has more than the limit of {ROWS:,} rows. "
            "Average the repeats first, or score one dataset at a time."
        )
    if columns > COLUMNS:
        raise StrepError(
            f"The table has {columns:,} columns, and the limit is {COLUMNS:,}. "
            "Keep only the columns that you want to score."
        )


def check_bytes(size: int) -> None:
    if size > FILE_BYTES:
        raise StrepError(
            f"The file holds more than the limit of {FILE_BYTES / 1e9:g} GB. "
            "Load the rows and columns that you need with pandas, and pass the frame."
        )


def check_length(length: int, where: str) -> None:
    if length > CELL_CHARACTERS:
        raise StrepError(
            f"A cell in {where} is longer than the limit of {CELL_CHARACTERS:,} characters. "
            "Shorten it, or drop the column."
        )


def check_latex(length: int) -> None:
    if length > LATEX_CHARACTERS:
        raise StrepError(
            f"With its macros expanded, it is longer than the limit of {LATEX_CHARACTERS:,} "
            "characters. Copy the table into a file of its own."
        )


def check_spanned(cells: int) -> None:
    if cells > SPANNED_CELLS:
        raise StrepError(
            f"A table in it covers more than the limit of {SPANNED_CELLS:,} cells. Save it as CSV."
        )
