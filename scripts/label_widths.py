"""Write `label/widths.json`: the most room a character takes in any font that a label may get.

Needs Pillow, fontconfig and the fonts below. Liberation Sans has the widths of Arial and Helvetica,
and DejaVu Sans is the widest of the usual meanings of "sans-serif".
"""

import json
import math
import subprocess
from pathlib import Path

from PIL import ImageFont

FONTS = ("Inter", "Liberation Sans", "DejaVu Sans")
MEASURED = ((0x20, 0x7E), (0xA1, 0xAC), (0xAE, 0x17F), (0x391, 0x3A1), (0x3A3, 0x3C9))
MEASURED += ((0x400, 0x45F), (0x2013, 0x2014), (0x2018, 0x201E), (0x2026, 0x2026), (0x2212, 0x2212))
RANGES = (  # first, last, width
    (0x300, 0x36F, 0),  # combining accents
    (0x590, 0x5FF, 80),  # Hebrew
    (0x2070, 0x209F, 50),  # superscripts and subscripts
    (0x2E80, 0xD7FF, 102),  # Chinese, Japanese and Korean
    (0xFDF0, 0xFDFF, 1100),  # Arabic phrases in one character
    (0xFF00, 0xFFEF, 102),  # full-width forms
)
OTHER = 140
TARGET = Path(__file__).parents[1] / "strep_widgets/label/widths.json"


def by_width(weight: str) -> dict[int, str]:
    """Characters by their width, in hundredths of the font's size."""
    finders = [["fc-match", "--format=%{file}", f"{font}:{weight}"] for font in FONTS]
    fonts = [ImageFont.truetype(subprocess.check_output(f, text=True), 1000) for f in finders]
    found: dict[int, str] = {}
    for first, last in MEASURED:
        for character in map(chr, range(first, last + 1)):
            width = 2 * math.ceil(max(font.getlength(character) for font in fonts) / 20)
            found[width] = found.get(width, "") + character
    return dict(sorted(found.items()))


if __name__ == "__main__":
    table = {weight: by_width(weight) for weight in ("regular", "bold")}
    ranges = [dict(zip(("first", "last", "width"), one, strict=True)) for one in RANGES]
    text = json.dumps(table | {"ranges": ranges, "other": OTHER}, ensure_ascii=False, indent=2)
    TARGET.write_text(text + "\n", encoding="utf-8")
