"""Finding the explorer's parts on a page, the way a user or a screen reader would."""

from pathlib import Path

# By name, since `import *` loads `charts` and so Altair, which costs each kernel seconds.
SETUP = f"""
import sys
sys.path.insert(0, {str(Path(__file__).parent)!r})
import ipywidgets
from samples import five, seeded
from strep_widgets import StrepExplorer, StrepModel, analysis, datasets
from strep_widgets import LabelCard, Leaderboard, StarChart, TradeoffScatter, WeightSliders
"""


def rows(within):
    return within.get_by_role("grid").locator("tbody tr")


def leader(within):
    return rows(within).first.locator("td").nth(2)


def methods(within):
    return rows(within).locator("td:nth-child(3)")


def verdict(within):
    return within.locator(".strep-verdict")


def picks(within):
    """The shortlist's cards."""
    return within.locator(".strep-shortlist .strep-pick:visible")


def slider(within, name):
    return within.get_by_role("slider", name=name, exact=True)


def _unfold(opener):
    opener.wait_for(state="attached")
    if opener.is_visible():
        opener.click()


def tab_names(within):
    _unfold(within.locator(".strep-tabs > .strep-heading button"))
    return within.get_by_role("tab").all_text_contents()


def tab(within, name):
    tab_names(within)
    within.get_by_role("tab", name=name).click()
    return within.locator(".strep-tabs")


def options(within):
    """Opens "More options": presets, scale, aggregate, missing values, baseline and tolerance."""
    fold = within.locator(".strep-more")
    if fold.get_attribute("open") is None:
        fold.locator("> summary").click()
    return fold


def board_tools(within):
    """Unfolds the leaderboard's search field, attributes and sorting buttons."""
    _unfold(within.locator(".strep-leaderboard .strep-disclosure"))
    return within.locator(".strep-leaderboard")


def point_of(page, method):
    return point_at(page, rows(page).filter(has=page.get_by_title(method, exact=True)).first)


def point_at(page, row):
    """Where a row's point is, read off the ring that hovering the row puts around it."""
    row.hover()
    box = page.locator(".strep-ring-hovered").bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def brush(page, left, top, right, bottom):
    """Drag over a part of the scatter, given in fractions of it."""
    box = page.locator(".strep-surface").bounding_box()
    page.mouse.move(box["x"] + 1 + left * box["width"], box["y"] + 1 + top * box["height"])
    page.mouse.down()
    page.mouse.move(box["x"] + right * box["width"], box["y"] + bottom * box["height"], steps=4)
    page.mouse.up()


def download(page, name):
    page.get_by_role("button", name="Download").click()
    with page.expect_download() as waiting:
        page.get_by_role("button", name=name).click()
    return Path(waiting.value.path())
