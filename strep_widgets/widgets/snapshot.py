"""Moved to `report_page.py`."""

from .report_page import report_snapshot as report_snapshot
