"""A brush in the Parallel tab, beside a slider's step on the same page. Prints Markdown."""

import argparse
import sys
import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import Page, sync_playwright

sys.path.append(str(Path(__file__).parents[1] / "tests"))

from chromium import launch
from hosts import offline_page
from parts import tab
from sweeps import AXES, ROLES, in_use, sweep

from strep_widgets import StrepModel, export

TIMED = """async ([selector, count]) => {
    const [control, times] = [document.querySelector(selector), []];
    for (let step = 0; step < count; step++) {
        await new Promise(requestAnimationFrame);
        const start = performance.now();
        if (control.type === "range") {
            control.value = 40 + step;
            control.dispatchEvent(new Event("input"));
        } else control.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowUp" }));
        // A message posted during a frame arrives once that frame is laid out and painted.
        await new Promise((resolve) => {
            const { port1, port2 } = new MessageChannel();
            port1.onmessage = resolve;
            port2.postMessage(null);
        });
        times.push(performance.now() - start);
    }
    return times;
}"""
SLIDER, HANDLE = ".strep-weights input[type=range]", "[data-axis=Accuracy] .strep-handle"


def timed(page: Page, selector: str) -> float:
    """The median of 19 steps, in which a range goes from nearly all of its axis to a twentieth."""
    page.wait_for_selector(selector, state="attached")
    page.wait_for_selector(".strep-verdict[aria-busy=false]", state="attached")
    return float(median(page.evaluate(TIMED, [selector, 19])))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", type=int, nargs="*", default=[500, 10_000, 50_000])
    print("| Rows, eight axes | A range's step | A slider, on Parallel | On the scatter | Ratio |")
    print("|--:|--:|--:|--:|--:|")
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        browser = launch(playwright)
        for size in parser.parse_args().sizes:
            model = in_use(StrepModel(sweep(size), **ROLES), parallel=AXES)
            page = offline_page(browser, height=1700)
            page.goto(export.to_html(model, Path(folder, "report.html")).as_uri())
            scatter = timed(page, SLIDER)
            tab(page, "Parallel")
            page.wait_for_selector(HANDLE, state="attached")
            slider = timed(page, SLIDER)
            times = " | ".join(f"{ms:.0f} ms" for ms in (timed(page, HANDLE), slider, scatter))
            print(f"| {size:,} | {times} | {slider / scatter:.1f}× |")
            page.context.close()
        browser.close()


if __name__ == "__main__":
    main()
