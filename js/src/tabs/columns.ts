/** How each column was read and why, with the means to correct it. */
import { computed, signal } from "@preact/signals-core";
import { columnOf } from "../core/comparison";
import { capitalised, counted } from "../core/format";
import { steady } from "../store/deferred";
import type { Store } from "../store/store";
import { button, type Child, h, name, scroller, setText } from "../ui/dom";
import { matching, type Option, searchField, select } from "../ui/picker";
import type { View } from "../ui/scope";
import type { Presence } from "../wire/kernel";
import { propertyOf } from "../wire/naming";
import type { ColumnEdit, Role } from "../wire/types";

const LISTED = 120;
const USES: Option[] = [
  ["higher", "Higher is better"],
  ["lower", "Lower is better"],
  ["method", "Method"],
  ["dataset", "Dataset"],
  ["task", "Task"],
  ["environment", "Environment"],
  ["repeat", "Repeat"],
  ["attribute", "Attribute"],
  ["ignored", "Not scored"],
];
const NOTES: Record<Presence, string> = {
  none: "How the columns were read.",
  asked: "The columns that are not scored will be listed when the kernel answers.",
  live: "Attributes describe a row, and repeats tell its runs apart.",
  gone: "Python is gone, so nothing can be changed here.",
};

/** A column as it is shown: with the edits that the kernel has yet to make. */
interface Entry {
  name: string;
  /** A direction for a property, and else its role. */
  use: string;
  group: string | null;
  guessed: boolean;
  reason: string;
  /** Why it has no share of the score on screen, or less than its neighbours. */
  share: string;
}

function aboutShare(store: Store, id: string): string {
  const lead = store.lead.value;
  if (!lead) return "";
  const column = columnOf(lead.comparison, id);
  const none = store.catalog.value.comparisons.size.length > 1 ? "No share here" : "No share";
  if (!column) return `${none}: no method reports it.`;
  if (!column.reason || id in store.settings.weights.value) return "";
  const why = column.reason[0].toLowerCase() + column.reason.slice(1);
  return column.counts ? `${column.reason}.` : `${none}: ${why}.`;
}

/** Guesses come first. Each column then keeps its place, so that none slides under the pointer. */
function entriesOf(store: Store, places: Map<string, number>): Entry[] {
  const catalog = store.catalog.value;
  const due = store.kernel.gone ? [] : store.kernel.outbox.sent.value;
  const edits = due.flatMap(({ edit }) => edit ?? []);
  const entries = store.reading.value.columns.map(({ name, role, reason, property }): Entry => {
    const own = property ? propertyOf(catalog, property) : null;
    const use = own ? (own.higher ? "higher" : "lower") : role;
    const group = own && catalog.groups[own.group].name;
    const share = property ? aboutShare(store, property) : "";
    const entry = { name, use, group, guessed: own?.guessed ?? false, reason, share };
    return edits.filter(({ column }) => column === name).reduce(edited, entry);
  });
  entries.sort((a, b) => Number(b.guessed) - Number(a.guessed));
  for (const { name } of entries) if (!places.has(name)) places.set(name, places.size);
  return entries.sort((a, b) => Number(places.get(a.name)) - Number(places.get(b.name)));
}

function edited(entry: Entry, { role, better, group }: ColumnEdit): Entry {
  return {
    ...entry,
    use: role ?? better ?? entry.use,
    group: role ? null : (group ?? entry.group),
    guessed: entry.guessed && Boolean(group),
    reason: "waiting for the kernel…",
  };
}

function controls(store: Store, { name: column, ...entry }: Entry, editable: boolean): Child[] {
  const choose = (use: string) =>
    store.kernel.edit(
      use === "higher" || use === "lower" ? { column, better: use } : { column, role: use as Role },
    );
  const use = select(`Use of ${column}`, USES, choose);
  [use.value, use.disabled] = [entry.use, !editable];
  if (!entry.group) return [use];
  const names = new Set(["quality", "resources", ...store.catalog.value.groups.map((g) => g.name)]);
  const options = [...names].map((own): Option => [own, capitalised(own)]);
  const group = select(`Group of ${column}`, options, (own) =>
    store.kernel.edit({ column, group: own }),
  );
  [group.value, group.disabled] = [entry.group, !editable];
  const keep = button("Keep", () => choose(entry.use), {
    "aria-label": `Keep the direction of ${column}`,
  });
  return [entry.guessed && editable && keep, use, group];
}

function item(store: Store, entry: Entry, editable: boolean): HTMLElement {
  const flag = entry.guessed && h("span", { class: "strep-flag" }, "guessed");
  return h(
    "li",
    {},
    h("span", { class: "strep-entry" }, name(entry.name, "b"), flag),
    h("span", { class: "strep-entry" }, ...controls(store, entry, editable)),
    h("p", { class: "strep-note" }, capitalised(entry.reason)),
    entry.share && h("p", { class: "strep-note" }, h("b", {}, entry.share)),
  );
}

export const columns: View = (store, scope) => {
  const query = signal("");
  const places = new Map<string, number>();
  const entries = steady(() => entriesOf(store, places));
  const editable = computed(() => ["asked", "live"].includes(store.kernel.presence.value));
  const listed = computed(() => [entries.value, query.value, editable.value] as const);
  const list = scope.render(h("ul", { class: "strep-columns" }), listed, ([all, sought, free]) => {
    const found = matching(all, sought, (entry) => entry.name);
    const rest = found.length - LISTED;
    const more = rest > 0 && `${counted(rest, "more column")}; search to narrow.`;
    const items = found.slice(0, LISTED).map((entry) => item(store, entry, free));
    return [...items, more && h("li", { class: "strep-note" }, more)];
  });
  const search = searchField("Search the columns", (typed) => {
    query.value = typed;
  });
  const note = scope.h("p", { class: "strep-note" }, () => NOTES[store.kernel.presence.value]);
  const head = h("div", { class: "strep-controls" }, note, search);
  const python = store.kernel.presence.peek() !== "none" && code(store, scope);
  return h("div", { class: "strep-tab" }, head, scroller("Columns", list), python);
};

/** Pages that are not served securely have no clipboard API, so there the text is selected. */
async function copied(element: HTMLElement): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(element.textContent ?? "");
    return true;
  } catch {
    getSelection()?.selectAllChildren(element);
    return document.execCommand("copy");
  }
}

/** The Python that gives what is on screen. The kernel writes it, in `widgets/python_line.py`. */
const code: View = (store, scope) => {
  const { python } = store.kernel;
  const behind = () => store.kernel.outbox.sent.value.length > 0;
  const role = { tabindex: 0, role: "group", "aria-label": "Python for this result" };
  const text = scope.h("pre", { class: "strep-code", ...role }, () => python.value);
  const onclick = async () => setText(copy, (await copied(text)) ? "Copied" : "Press Ctrl+C");
  const copy = scope.button("Copy", onclick, { disabled: behind });
  scope.rebuild(python, () => setText(copy, "Copy"));
  const hidden = () => !python.value || (behind() && store.kernel.gone);
  return scope.h("div", { class: "strep-python", hidden, "aria-busy": behind }, text, copy);
};
