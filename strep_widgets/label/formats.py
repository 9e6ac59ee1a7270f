"""An SVG label as the content of an SVG, PNG or PDF file."""

from ..core.errors import StrepError

FORMATS = ("svg", "png", "pdf")
_PNG_SCALE = 4
"""1,200 pixels across, which is 300 dots per inch at 10 cm."""


def converted(svg: str, suffix: str) -> str | bytes:
    if suffix == "svg":
        return svg
    try:
        import vl_convert
    except ImportError as error:
        raise StrepError(
            f"Saving a label as {suffix.upper()} needs a converter: pip install vl-convert-python. "
            "SVG needs nothing more."
        ) from error
    if suffix == "pdf":
        return vl_convert.svg_to_pdf(svg)
    return vl_convert.svg_to_png(svg, scale=_PNG_SCALE)
