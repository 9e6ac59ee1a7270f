"""A file, a frame or a tool's object in; a raw table out. One module per format or tool."""
