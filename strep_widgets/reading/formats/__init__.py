"""A file, a frame or a tool's object in; a raw table out. `registry.py` lists them all."""
