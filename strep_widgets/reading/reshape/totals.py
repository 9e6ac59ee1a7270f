from ..shapes import without_totals

__all__ = ["without_totals"]
