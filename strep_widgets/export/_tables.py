from ._markdown import markdown_table as _markdown_table

__all__ = ["_markdown_table"]
