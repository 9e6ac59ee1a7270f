"""An SVG drawing as the content of an SVG, PNG or PDF file."""

import unicodedata
from functools import cache
from xml.etree import ElementTree

from .core.errors import StrepError, listing
from .core.notices import Notice, warn
from .style import STYLE

FORMATS = ("svg", "png", "pdf")
_PNG_SCALE = 4
"""1,200 pixels across, which is 300 dots per inch at 10 cm."""
_UNASSIGNED = "\U000d0000"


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
    warn_of_boxes(svg)
    if suffix == "pdf":
        return vl_convert.svg_to_pdf(svg)
    return vl_convert.svg_to_png(svg, scale=_PNG_SCALE)


def warn_of_boxes(svg: str) -> None:
    """Name the characters that the converter draws as it draws one that no font has."""
    texts = ElementTree.fromstring(svg).iterfind(".//{*}text")
    used = dict.fromkeys("".join(part for text in texts for part in text.itertext()))
    visible = (c for c in used if not c.isascii() and unicodedata.category(c) not in ("Cf", "Zs"))
    if lacking := [c for c in visible if _drawn(c) == _drawn(_UNASSIGNED)]:
        points = ", ".join(f"U+{ord(c):04X}" for c in lacking[:5])
        finding = f"No installed font has {listing(lacking)} ({points}), so the file shows boxes."
        fix = "Install a font that does, such as one of Noto, and restart Python. Or save as SVG."
        warn([Notice("missing_font", finding, warns=True, fix=fix)])


@cache
def _drawn(character: str) -> bytes:
    import vl_convert

    return vl_convert.svg_to_png(
        f"<svg xmlns='http://www.w3.org/2000/svg' width='32' height='32'><text x='8' y='22' "
        f'font-size="16" font-family="{STYLE["font"]}">{character}</text></svg>'
    )
