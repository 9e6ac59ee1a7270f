/** The fields for the user's traffic and prices. No price has a default. */
import type { Store } from "../store/store";
import { h } from "../ui/dom";
import { amountField } from "../ui/numbers";
import { caption, type Option, picker } from "../ui/picker";
import type { Scope, View } from "../ui/scope";
import type { Workload } from "../wire/types";
import { showWords } from "./parts";
import { inSentence, listed } from "./words";
import { chosen, fitting, type Keyword, KINDS } from "./yearly";

const KEYWORDS = Object.keys(KINDS) as Keyword[];
const PRICES = [
  ["price_per_hour", "Price of an hour", "time"],
  ["price_per_kwh", "Price of a kWh", "energy"],
  ["g_per_kwh", "Grams of CO₂ a kWh", "energy"],
] as const;
const SIGNS: Record<string, string> = { EUR: "€", GBP: "£" };

/** It names its columns, since several may fit. The fields show which they are. */
function started(store: Store, requests_per_day: number): Workload {
  const [time, energy, price] = KEYWORDS.map((own) => chosen(store.catalog.value, null, own));
  return {
    requests_per_day,
    time: time?.name.text ?? null,
    energy: energy?.name.text ?? null,
    price: price?.name.text ?? null,
    per: 1,
    price_per_hour: null,
    price_per_kwh: null,
    g_per_kwh: null,
    currency: SIGNS[price?.unit ?? ""] ?? "$",
  };
}

function change(store: Store, patch: Partial<Workload>): undefined {
  const now = store.settings.workload.value;
  if (now) store.change({ workload: { ...now, ...patch } });
}

/** Emptying it ends the workload, unless that is `required`. */
export const requestsField = (store: Store, scope: Scope, required = false) =>
  amountField(scope, {
    label: "Requests a day",
    value: () => store.settings.workload.value?.requests_per_day ?? null,
    choose: (count) => {
      if (count === null && required) return "Type a number.";
      const now = store.settings.workload.value ?? started(store, 0);
      store.change({ workload: count === null ? null : { ...now, requests_per_day: count } });
    },
  });

const line = (text: string, { input, note }: { input: HTMLElement; note?: HTMLElement }) =>
  h("div", { class: "strep-amount" }, caption(text), input, note);

export const workload: View = (store, scope) => {
  const given = store.settings.workload;
  const used = (keyword: Keyword) =>
    chosen(store.catalog.value, given.value?.[keyword] ?? null, keyword);
  const shownIf = (element: HTMLElement, shown: () => unknown) =>
    scope.bind(element, { hidden: () => !shown() });
  const columns = KEYWORDS.map((keyword) => {
    const options = (): Option[] => {
      const all = fitting(store.catalog.value, keyword);
      const none: Option[] = all.some(({ cost }) => cost?.found) ? [] : [["", "None"]];
      return [...none, ...all.map(({ name, label }): Option => [name.text, label])];
    };
    return picker(scope, {
      label: `A request's ${keyword}`,
      options,
      value: () => used(keyword)?.name.text ?? "",
      choose: (name) => change(store, { [keyword]: name || null }),
    });
  });
  const perText = "Requests measured at once";
  const per = amountField(scope, {
    label: perText,
    value: () => (typeof given.value?.per === "number" ? given.value.per : null),
    choose: (count) =>
      count === 0 ? "Type a number above 0." : change(store, { per: count ?? 1 }),
  });
  const prices = PRICES.map(([key, label, of]) => {
    const value = () => given.value?.[key] ?? null;
    const choose = (own: number | null) => change(store, { [key]: own });
    return shownIf(line(label, amountField(scope, { label, value, choose })), () => used(of));
  });
  const currency: HTMLInputElement = scope.h("input", {
    class: "strep-input",
    "aria-label": "Currency",
    value: () => given.value?.currency ?? "",
    onchange: () => change(store, { currency: currency.value.trim() || "$" }),
  });
  const rest = scope.h(
    "div",
    { class: "strep-workload", hidden: () => !given.value },
    ...columns,
    shownIf(line(perText, per), () => typeof given.value?.per === "number"),
    ...prices,
    line("Currency", { input: currency }),
  );
  const element = h(
    "div",
    { class: "strep-workload", role: "group", "aria-label": "Yearly cost" },
    h("b", {}, "Yearly cost"),
    line("Requests a day", requestsField(store, scope)),
    rest,
    showWords(scope, h("span", { class: "strep-note" }), () => {
      const labels = KEYWORDS.flatMap((keyword) => used(keyword)?.label ?? []).map(inSentence);
      return [`From ${listed(labels)}. It counts busy time only, and is not scored.`];
    }),
  );
  return shownIf(element, () => KEYWORDS.some(used));
};
