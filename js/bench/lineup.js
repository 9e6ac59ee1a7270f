// Runs in a page that has loaded LineUp.js and the stopwatch: the same weighted sum, in its fastest form.
globalThis.peer = {
  open(table, merits, costs) {
    const rows = table.model.map((_, row) =>
      Object.fromEntries(Object.keys(table).map((name) => [name, table[name][row]])),
    );
    const indices = [...merits, ...costs];
    const builder = LineUpJS.builder(rows).animated(false).sidePanel(false);
    builder.column(LineUpJS.buildStringColumn("model"));
    for (const name of indices) builder.column(LineUpJS.buildNumberColumn(name, [0, 1]));
    const weighted = indices.flatMap((name) => [name, 1 / indices.length]);
    const columns = LineUpJS.buildRanking().rank().column("model");
    builder.ranking(columns.weightedSum("Score", ...weighted).sortBy("Score", "desc"));
    const { data } = builder.build(document.querySelector("main"));
    const ranking = data.getFirstRanking();
    const sum = ranking.children.find((column) => column.desc.type === "stack");
    // LineUp would wait 100 ms before it sorts, which says nothing of its speed.
    ranking.on("dirtyOrder.provider", null);
    let sorts = 0;
    ranking.on("orderChanged.stopwatch", () => sorts++);
    const shown = () => document.querySelector(".le-body")?.innerHTML;
    this.slide = (position) =>
      stopwatch.timed(
        () => {
          const share = (name) => (merits.includes(name) ? position : 100 - position);
          sum.setWeights(indices.map((name) => share(name) / 100 / merits.length));
          data.triggerReorder(ranking);
        },
        () => sorts,
        shown,
      );
  },
};
