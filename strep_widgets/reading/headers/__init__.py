"""The text of a header in; a known measure and its unit out."""

from .header import Header, read_header, text_of_name
from .unique_names import distinct_names
from .words import plain

__all__ = ["Header", "distinct_names", "plain", "read_header", "text_of_name"]
