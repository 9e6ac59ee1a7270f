import { isNoisy, noise } from "../../src/analysis/noise";
import { finish } from "../../src/analysis/sampling";
import { shortlist } from "../../src/analysis/shortlist";
import { leadOnGaps } from "../../src/analysis/winner-warnings";
import { textsOf, titled } from "../../src/answer/cards";
import { caveats, chance, otherLeader, sentence } from "../../src/answer/verdict";
import { plain, sentences } from "../../src/answer/words";
import { yearly, yearOf } from "../../src/answer/yearly";
import type { Store } from "../../src/store/store";
import { outcomesOf } from "../twin";

/** All that is said of each comparison in which a method has a rank. */
export default (store: Store) =>
  outcomesOf(store).flatMap((outcome) => {
    const list = shortlist(outcome, store.settings.tolerance.value);
    if (!list) return [];
    const [catalog, { scale, tolerance }] = [store.catalog.value, store.settings];
    const [{ comparison }, workload] = [list.outcome, store.settings.workload.value];
    const picks = titled(list, tolerance.value);
    const rows = picks.map(({ row }) => row);
    const drawn = isNoisy(outcome) ? finish(noise(outcome)) : undefined;
    return {
      sentence: plain(sentence(list)),
      caveats: plain(
        sentences([
          caveats(list, leadOnGaps(list.outcome)),
          otherLeader(list, outcome, scale.value),
        ]),
      ),
      chance: plain(chance(list, outcome, drawn)),
      cards: textsOf(list, rows).map(({ tradeOff, figures }, i) => [
        picks[i].title,
        comparison.method(rows[i]),
        tradeOff,
        figures,
        workload ? yearly(catalog, workload, list, rows[i]) : "",
        comparison.failure(rows[i]),
      ]),
      years: rows.map((row) => (workload ? yearOf(catalog, workload, { comparison, row }) : {})),
    };
  });
