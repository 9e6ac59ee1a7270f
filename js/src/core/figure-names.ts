/** A property's name beside its unit. The twin of `core/figure_names.py`, which explains it. */

const ALIKE = new Map(
  Object.entries({
    ...{ second: "s", sec: "s", minute: "min", hour: "h", M: "million", B: "billion" },
    ...{ FPS: "frame/s", fps: "frame/s", QPS: "querie/s" },
  }),
);
const KINDS = ["[nµm]?s|min|h", "[kKMGT]?i?B", "[µmkMG]?(J|Wh?)", "[kKMB]|thousand|.+illion"].map(
  (kind) => new RegExp(`^(${kind})$`),
);
const TIME = /\b(hours|minutes|seconds|Ms)(?=$|\/| per )/g;

const spoken = (text: string) =>
  ` ${text}`
    .replace(/[\p{L}\d_]{4,}/gu, (word) => word.toLowerCase().replace(/s$/, ""))
    .replace(/[()]/g, "")
    .replaceAll(" per ", "/")
    .replace(/[\p{L}\d_]+$/u, (word) => ALIKE.get(word) ?? word);

export function nameAndUnit(label: string, unit: string): [name: string, unit: string] {
  if (!unit || spoken(label).endsWith(spoken(unit))) return [label, ""];
  const ending = /(?: \(| in )([\wµ]+)\)?$/.exec(label);
  if (ending && KINDS.some((own) => own.test(ending[1]) && own.test(unit)))
    return [label.slice(0, ending.index), unit];
  if (KINDS[0].test(unit))
    return [label.replace(TIME, (_, __, at) => (at ? "time" : "Time")), unit];
  return [label.replace(/\b[kKMGTPB](?=FLOP|MAC|Params)/g, ""), unit];
}
