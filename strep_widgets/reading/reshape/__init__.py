"""Until grid.py imports from `shapes`."""
