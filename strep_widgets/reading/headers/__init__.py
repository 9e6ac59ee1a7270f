"""The text of a header in; a known measure and its unit out."""

from .column_names import distinct_names, text_of_name
from .header import Header, read_header
from .words import plain

__all__ = ["Header", "distinct_names", "plain", "read_header", "text_of_name"]
