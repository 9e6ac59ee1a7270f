"""Columns in; a `Schema` and its reasons out."""
