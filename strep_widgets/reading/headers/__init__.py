"""The text of a header in; a known measure and its unit out."""

from .header import Header, distinct_names, in_context, read_header, text_of_name
from .naming import Meaning
from .words import plain

__all__ = [
    "Header",
    "Meaning",
    "distinct_names",
    "in_context",
    "plain",
    "read_header",
    "text_of_name",
]
