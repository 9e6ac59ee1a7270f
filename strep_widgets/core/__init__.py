"""Schema, indices, weights and ratings: NumPy and pandas only, no input or output."""
