// Runs in the page. Each function resolves to milliseconds from an action to the painted result.
(() => {
  const find = (selector) => document.querySelector(selector);
  const frame = () => new Promise(requestAnimationFrame);
  const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  // A message posted during a frame arrives once that frame is laid out and painted.
  const afterPaint = () =>
    new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = resolve;
      port2.postMessage(null);
    });

  /** The action starts a frame, as Chromium's pointer events do. All `parts` must change. */
  async function timed(action, ...parts) {
    const before = parts.map((part) => part());
    await frame();
    const start = performance.now();
    action();
    for (;;) {
      const seen = new Promise((resolve) => {
        // The last moment before this frame's paint.
        const observer = new ResizeObserver(() => {
          observer.disconnect();
          resolve(parts.every((part, i) => part() && part() !== before[i]));
        });
        observer.observe(document.body);
      });
      const done = await seen;
      await afterPaint();
      if (done) return performance.now() - start;
      if (performance.now() - start > 60_000) throw new Error(`No change after ${action}`);
      await frame();
    }
  }

  const text = (selector) => () => find(selector)?.textContent;
  const label = text(".strep-label");
  let paints = 0;
  const { putImageData } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.putImageData = function (...given) {
    paints++;
    putImageData.apply(this, given);
  };
  const explorer = [() => paints, text(".strep-grid tbody"), label];
  const chart = () => find(".vega-embed canvas");
  const slide = (value) => {
    const slider = find(".strep-weights input[type=range]");
    slider.value = value;
    slider.dispatchEvent(new Event("input"));
  };
  const settled = () => find(".strep-verdict[aria-busy=false]");
  const run = () => jupyterapp.commands.execute("notebook:run-cell");

  globalThis.stopwatch = {
    timed,
    slide: (value) => timed(() => slide(value), ...explorer),
    slideBaseline: (value) => timed(() => find(".noUi-target").noUiSlider.set(value), chart),
    first: () => timed(run, text(".strep-scatter .strep-figure"), label),
    firstBaseline: () => timed(run, chart),
    hover: ([clientX, clientY]) => {
      const move = new PointerEvent("pointermove", { clientX, clientY, bubbles: true });
      return timed(() => find(".strep-surface").dispatchEvent(move), label);
    },
    /** Drags through every position and back, a step a frame. */
    async drag() {
      const start = performance.now();
      for (let step = 0; step <= 180; step++) {
        await frame();
        slide(95 - Math.abs(90 - step));
      }
      return performance.now() - start;
    },
    /** The longest wait for a frame, and the time in all, until the tab has its chart. */
    async stall() {
      const start = performance.now();
      let [last, longest] = [start, 0];
      const tabs = [...document.querySelectorAll(".strep-tablist button")];
      tabs.find(({ textContent }) => textContent === "Robustness").click();
      while (!find(".strep-tab .strep-tab .mark-rect") || !settled()) {
        await frame();
        await pause(0);
        longest = Math.max(longest, performance.now() - last);
        last = performance.now();
      }
      return [longest, last - start];
    },
  };
})();
