"""The text of a header in; a known measure and its unit out."""
