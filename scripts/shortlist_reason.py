"""Why the shortlist exists: how good the paper's rank 1 is, beside two other choices.

Prints the table in docs/choosing.md, from the example datasets; three of them are downloaded, or
taken from STREP_DATA. Give files as arguments to ask the same of your own tables.
"""

import sys
import warnings

import pandas as pd

from strep_widgets import Results, StrepWarning, analysis, datasets, read_results, score

# Papers With Code is left out, since its published values have lost their decimal points.
EXAMPLES = [name for name in datasets.available() if name != "papers_with_code"]
SETTING = ["dataset", "task", "environment"]
LEAST_METHODS = 5


def choices(results: Results) -> pd.DataFrame:
    """Each choice in each comparison that has quality, costs and enough methods."""
    ratio = score(results)
    table = ratio.table
    comparisons = table.groupby(SETTING)["quality_score"]
    judged = pd.DataFrame(
        {
            "poor": table["quality_rating"].isin(["D", "E"]),
            "kept": table["quality_score"] / comparisons.transform("max"),
        }
    )
    shortlist = analysis.shortlist(ratio).query("pick == 'best_value'").set_index("row")
    shortlist = shortlist[comparisons.transform("size")[shortlist.index] >= LEAST_METHODS]

    def leaders(ranked: pd.DataFrame) -> pd.DataFrame:
        first = ranked[ranked["rank"].fillna(0) == 1].drop_duplicates(SETTING)
        counted = first.set_index(SETTING).index.isin(shortlist.set_index(SETTING).index)
        return judged.loc[first.index[counted]]

    found = {
        "The paper's rank 1": leaders(table),
        "Rank 1 on the percentile scale": leaders(score(results, scale="percentile").table),
        "Best value": judged.loc[shortlist.index].join(shortlist["times_cheaper"]),
    }
    return pd.concat(found, names=["choice", "row"])


def main() -> None:
    warnings.simplefilter("ignore", StrepWarning)
    tables = map(read_results, sys.argv[1:]) if sys.argv[1:] else map(datasets.load, EXAMPLES)
    found = pd.concat(dict(enumerate(map(choices, tables))), names=["table"])
    # Each table counts once, however many comparisons it has.
    per_table = found.groupby(["choice", "table"], sort=False)
    means = per_table[["poor", "kept"]].mean().groupby("choice", sort=False).mean()
    print("| Choice | Rates D or E for quality | Share of the best quality |\n|---|--:|--:|")
    for choice, (poor, kept) in means.iterrows():
        print(f"| {choice} | {100 * poor:.0f} % | {100 * kept:.0f} % |")
    cheaper = per_table["times_cheaper"].median()["Best value"]
    count = len(found.xs("Best value", level="choice"))
    print(
        f"\n{len(cheaper)} tables, {count} comparisons. The best value is a median of "
        f"{cheaper.median():.1f} times cheaper than the best quality."
    )


if __name__ == "__main__":
    main()
