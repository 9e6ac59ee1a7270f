"""Tables laid out for people, in Markdown, HTML and LaTeX: spans, levels of headers, group rows."""
