"""A raw table in; a row per run out."""
