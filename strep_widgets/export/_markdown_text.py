from ._markdown import escaped, table

__all__ = ["escaped", "table"]
