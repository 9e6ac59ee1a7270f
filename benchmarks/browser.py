"""The explorer in real JupyterLab, beside a baseline measured in the same run. Prints Markdown."""

import argparse
import json
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from itertools import chain
from pathlib import Path
from statistics import median

from figures import HEAD, MB, beside
from playwright.sync_api import Browser, Page, sync_playwright
from tables import COSTS, MERITS, dense

HERE = Path(__file__).parent.resolve()
sys.path.append(str(HERE.parent / "tests"))

from chromium import launch  # noqa: E402
from hosts import Notebook, Server, offline_page, serving  # noqa: E402
from parts import point_at, rows  # noqa: E402

Lab = Callable[[int, str], AbstractContextManager[Notebook]]
EXPLORER = "from strep_widgets import StrepExplorer\nStrepExplorer(df)"
BASELINE = "from by_widgets import dashboard\ndashboard(df, MERITS, COSTS)"
AGAINST = "ipywidgets and `JupyterChart`"
WHOLE_VERDICT = ".strep-verdict[aria-busy=false]"
SCRIPTS = HERE.parent / "js" / "bench"
LINEUP = HERE / "lineup" / "node_modules" / "lineupjs" / "build"
STEPS, LEAPS = range(50, 58), (95, 6, 93, 8, 91, 10, 89, 12)


@contextmanager
def notebook_of(browser: Browser, server: Server, size: int, cell: str) -> Iterator[Notebook]:
    """A new page and kernel that has `df`, with `cell` ready to run."""
    table = f"""import sys; sys.path.insert(0, {str(HERE)!r})
from tables import COSTS, MERITS, dense
df = dense({size}, 1)"""
    page = offline_page(browser, height=1200)
    page.set_default_timeout(120_000)
    notebook = Notebook(page, server, table, cell)
    notebook.run(0)
    notebook.activate(1)
    page.evaluate((SCRIPTS / "stopwatch.js").read_text())
    page.wait_for_timeout(1500)
    try:
        yield notebook
    finally:
        page.context.close()
        server.end_kernels()


def watch(page: Page, name: str, argument: object = None) -> float:
    return page.evaluate(f"given => stopwatch.{name}(given)", argument)


@contextmanager
def lineup_beside(page: Page, size: int) -> Iterator[Page]:
    """A bare page with LineUp.js on the same indices."""
    frame = dense(size, 1)
    indices = (frame[MERITS] / frame[MERITS].max()).join(frame[COSTS].min() / frame[COSTS])
    peer = offline_page(page.context.browser, height=1200)
    peer.set_content('<!doctype html><main style="height: 400px"></main>')
    peer.add_style_tag(path=LINEUP / "LineUpJS.css")
    for script in (LINEUP / "LineUpJS.js", SCRIPTS / "stopwatch.js", SCRIPTS / "lineup.js"):
        peer.add_script_tag(path=script)
    table = json.dumps(indices.assign(model=frame["model"]).to_dict("list"))
    start = "([table, ...groups]) => peer.open(JSON.parse(table), ...groups)"
    peer.evaluate(start, [table, MERITS, COSTS])
    peer.locator(".le-body .le-tr").first.wait_for()
    try:
        yield peer
    finally:
        peer.context.close()


def moves(page: Page, function: str, positions: Sequence[int]) -> list[float]:
    times = []
    for position in (49, *positions):
        page.wait_for_timeout(500)  # so that each move starts from rest
        times.append(page.evaluate(f"position => {function}(position)", position))
    return times[1:]


def whole_verdict(page: Page) -> float:
    """From the first sight of the explorer until its verdict has nothing left to work out."""
    watch(page, "first")
    start = time.perf_counter()
    page.wait_for_function(f"document.querySelector('{WHOLE_VERDICT}')")
    return 1000 * (time.perf_counter() - start)


def sliding(lab: Lab) -> Iterator[str]:
    for size, faster, count in ((1_000, 5, 8), (10_000, 15, 8), (100_000, 50, 2)):
        with (
            lab(size, EXPLORER) as ours,
            lab(size, BASELINE) as theirs,
            lineup_beside(ours.page, size) as peer,
        ):
            verdict = whole_verdict(ours.page)
            watch(theirs.page, "firstBaseline")
            turns = (
                (ours.page, "stopwatch.slide", STEPS),
                (ours.page, "stopwatch.slide", LEAPS),
                (theirs.page, "stopwatch.slideBaseline", LEAPS[:count]),
                (peer, "peer.slide", LEAPS[:count]),
            )
            rounds = [[moves(*turn) for turn in turns] for _ in range(4)]
        step, leap, baseline, lineup = (
            median(chain(*times)) for times in zip(*rounds[1:], strict=True)
        )
        for move, own in (("one step", step), ("end to end", leap)):
            work = f"Slider to painted, {size:,} rows, {move}"
            yield beside(own, baseline, "ms").within(1 / faster, work, AGAINST)
        yield beside(leap, lineup, "ms").within(1, "The same", "LineUp.js")
    work = f"The whole verdict, {size:,} rows"
    yield beside(verdict, baseline, "ms").within(0.5, work, f"One redraw by {AGAINST}")


def hovering(lab: Lab) -> Iterator[str]:
    def hovers(size: int) -> float:
        with lab(size, EXPLORER) as notebook:
            page = notebook.page
            watch(page, "first")
            page.locator(WHOLE_VERDICT).wait_for()
            points = [point_at(page, rows(page).nth(row)) for row in range(6)]
            page.mouse.move(0, 0)
            return median(watch(page, "hover", point) for point in points[::-1] * 5)

    figure = beside(hovers(100_000), hovers(30), "ms")
    yield figure.within(2, "Hover to painted label, 100,000 rows", "30 rows")


def starting(lab: Lab) -> Iterator[str]:
    def first(cell: str, kind: str) -> float:
        with lab(1_000, cell) as notebook:
            return watch(notebook.page, f"first{kind}")

    own, baseline = zip(
        *((first(EXPLORER, ""), first(BASELINE, "Baseline")) for _ in range(5)), strict=True
    )
    figure = beside(median(own), median(baseline), "ms")
    yield figure.within(
        0.7, "First explorer of a kernel, 1,000 rows", "First offline `JupyterChart`"
    )


def heap(page: Page) -> float:
    """The page's memory in MB, typed arrays and the DOM included, after collecting garbage."""
    tools = page.context.new_cdp_session(page)
    for _ in range(3):
        tools.send("HeapProfiler.collectGarbage")
    usage = tools.send("Runtime.getHeapUsage")
    parts = ("usedSize", "backingStorageSize", "embedderHeapUsedSize")
    return sum(usage.get(part, 0) for part in parts) / MB


def analysing(lab: Lab) -> Iterator[str]:
    with lab(100_000, EXPLORER) as notebook:
        watch(notebook.page, "first")
        before = heap(notebook.page)
        longest, whole = notebook.page.evaluate("stopwatch.stall()")
        work = "Longest pause while robustness and tipping points run, 100,000 rows"
        yield beside(longest, whole, "ms").under(200, work, "Their whole time")
        figure = beside(heap(notebook.page), before, "MB")
        yield figure.within(2, "The page's memory after them", "Before them")


def dragging(lab: Lab) -> Iterator[str]:
    cell = f"""{EXPLORER.replace("StrepExplorer(df)", "explorer = StrepExplorer(df)")}
heard = []
explorer.model.observe(heard.append, "weights")
explorer"""
    with lab(1_000, cell) as notebook:
        watch(notebook.page, "first")
        watch(notebook.page, "drag")
        notebook.until("round(95 * explorer.model.weights['quality'])", 5)
        figure = beside(notebook.python("len(heard)"), 181, "")
        yield figure.within(0.1, "Messages to the kernel in a long drag", "Slider moves")


def rerunning(lab: Lab) -> Iterator[str]:
    resident = "__import__('psutil').Process().memory_info().rss"

    def after(notebook: Notebook, runs: int) -> list[float]:
        for _ in range(runs):
            notebook.run(1)
            notebook.page.locator(".strep-scatter .strep-figure svg").wait_for()
        notebook.page.wait_for_timeout(2000)
        notebook.command("docmanager:save")
        size = notebook.path.stat().st_size
        return [heap(notebook.page), notebook.python(resident) / MB, size / 1000]

    with lab(10_000, EXPLORER) as notebook:
        early, late = after(notebook, 5), after(notebook, 50)
    kinds = (
        ("The page's memory", "MB"),
        ("The kernel's memory", "MB"),
        ("The saved notebook", "kB"),
    )
    for (work, unit), own, baseline in zip(kinds, late, early, strict=True):
        figure = beside(own, baseline, unit)
        yield figure.within(1.1, f"{work} after 50 reruns, 10,000 rows", "Before them")


PARTS = {p.__name__: p for p in (sliding, hovering, starting, analysing, dragging, rerunning)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=list(PARTS), default=list(PARTS))
    chosen = parser.parse_args().only
    with (
        sync_playwright() as playwright,
        tempfile.TemporaryDirectory() as folder,
        serving("lab", Path(folder)) as server,
    ):
        lab = partial(notebook_of, launch(playwright), server)
        print(HEAD)
        for name in chosen:
            for row in PARTS[name](lab):
                print(row, flush=True)


if __name__ == "__main__":
    main()
