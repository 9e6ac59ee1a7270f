"""The text of a cell in; a number, its unit and its spread out."""
