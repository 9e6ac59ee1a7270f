"""Until results.py imports from `options`."""
