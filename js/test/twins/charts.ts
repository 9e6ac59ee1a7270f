// The rows that the page would draw in each chart, at the size of Python's.
import { signal } from "@preact/signals-core";
import { finish } from "../../src/analysis/sampling";
import { linesOf } from "../../src/parallel/drawing";
import { plotOf } from "../../src/parallel/plot";
import { channelOf } from "../../src/scatter/colours";
import { omissions } from "../../src/scatter/drawing";
import { layersOf, topLayersOf } from "../../src/scatter/layers";
import { Scene } from "../../src/scatter/scene";
import type { Store } from "../../src/store/store";
import { correlationsChart } from "../../src/tabs/correlations";
import { environmentsChart } from "../../src/tabs/environments";
import { robustnessChart } from "../../src/tabs/robustness";
import { chosenIn, starContent } from "../../src/views/star";
import { guideRows } from "../../src/views/star-data";

function scatter(store: Store) {
  const scene = new Scene(store, signal({ width: 460, height: 320 }));
  const colouring = scene.colouring.value;
  const [x, y] = [scene.x.value, scene.y.value].map(({ title, log, domain }) => ({
    title,
    log,
    domain,
  }));
  const colour = colouring && channelOf(colouring).scale;
  return { ...layersOf(scene)(), ...topLayersOf(scene), x, y, colour, notes: omissions(scene) };
}

/** On its default axes. */
function parallel(store: Store) {
  store.settings.parallel.value = null;
  const plot = plotOf(store);
  const ticks = plot.rulers.value.flatMap((ruler, x) =>
    ruler.ticks.map(([y, text]) => ({ x, y, text })),
  );
  const titles = plot.rulers.value.map(({ title }) => title);
  return { ...linesOf(plot), ticks, titles };
}

function tabs(store: Store) {
  const [shown, outcomes] = [store.shown.value, store.outcomes.value];
  const drawing = { outcome: outcomes[0], groups: store.catalog.value.groups.length, near: false };
  const { labels, names, shapes } = starContent(store, chosenIn(store));
  return {
    indices: finish(correlationsChart(shown, true)).rows,
    measurements: finish(correlationsChart(shown, false)).rows,
    environments: finish(environmentsChart(outcomes, outcomes.length)).rows,
    robustness: finish(robustnessChart(drawing)).rows,
    names,
    shapes,
    guides: guideRows(labels.length),
  };
}

export default (store: Store, name: string) => ({ scatter, parallel, tabs })[name](store);
