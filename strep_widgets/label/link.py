"""Which links count, and their QR codes. The twin of `js/src/label/link.ts`."""

import re
from functools import lru_cache

import qrcode

from .template import PATTERNS


def destination(url: str | None) -> tuple[str, str] | None:
    """The host and the rest of an http or https link that a small QR code can hold."""
    found = url and PATTERNS["linkCharacters"].fullmatch(url) and PATTERNS["link"].fullmatch(url)
    return (found[1], found[2].removesuffix("/")) if found else None


@lru_cache(maxsize=256)
def code_of(url: str, mask: int | None = None) -> tuple[str, int]:
    """The dark modules as an SVG path, and how many make a side. All eight masks say the same."""
    # The least error correction gives the largest modules, which matter more at this size.
    code = qrcode.QRCode(error_correction=qrcode.ERROR_CORRECT_L, border=0, mask_pattern=mask)
    code.add_data(url, optimize=0)
    rows = enumerate(map(bytes, code.get_matrix()))
    runs = (
        (dark.start(), y, len(dark[0])) for y, row in rows for dark in re.finditer(b"\x01+", row)
    )
    return "".join(f"M{x} {y}h{n}v1h-{n}z" for x, y, n in runs), code.modules_count
