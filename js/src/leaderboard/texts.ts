/** The words of the rows on show, cut to their cells so that different ones stay different. */
import { computed } from "@preact/signals-core";
import type { Evaluation } from "../core/comparison";
import { textOn } from "../scatter/quantity";
import type { Store } from "../store/store";
import { roomIn, shortener, shortNames } from "../ui/names";
import type { Scope } from "../ui/scope";
import type { Layout } from "./columns";
import { Fitting } from "./fitting";
import type { Listing } from "./listing";
import type { Texts } from "./row";

/** `head` is the table's, whose cells have the columns' widths. */
export function textsFor(
  store: Store,
  scope: Scope,
  listing: Listing,
  layout: Layout,
  head: HTMLElement,
): (rows: Evaluation[]) => Texts[] {
  const [method, environment] = ["method", "environment"].map((key) => {
    const size = scope.sizeOf(head.querySelector(`.strep-column-${key}`) ?? head);
    return computed(() => size.value.width || 400);
  });
  const fitting = computed(() => new Fitting(method.value, getComputedStyle(head).fontFamily));
  const shorten = computed(() => shortener(store.shown.value, fitting.value.fits));
  const environments = computed(() => {
    const names = store.shown.value.map((own) => own.environment);
    return shortNames(names, Math.max(roomIn(environment.value - 18, 12), 8));
  });

  return (rows) => {
    const places = rows.map(({ comparison }) => store.shown.value.indexOf(comparison));
    const names = shorten.value(rows.map(({ comparison, row }) => comparison.method(row)));
    const columns = [...layout.axes, ...layout.attributes].map(({ key, width, numeric }) => {
      const quantity = listing.quantity(key);
      const whole = rows.map(({ row }, i) => textOn(quantity, quantity.values[places[i]][row]));
      return [numeric ? whole : shortNames(whole, roomIn(width - 8, 12)), whole];
    });
    return rows.map((_, i) => ({
      name: fitting.value.linesOf(names[i]) ?? [names[i]],
      environment: environments.value[places[i]],
      values: columns.map(([short, whole]) => [short[i], whole[i]]),
    }));
  };
}
