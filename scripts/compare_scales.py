"""What rank 1 is like on each scale: the table and the picture of docs/choose-a-model.md.

It uses the example tables that need no download. Give files as arguments to ask the same of your
own tables; the picture is then left alone.
"""

import sys
import warnings
from pathlib import Path

import altair as alt
import pandas as pd

from strep_widgets import Results, StrepWarning, analysis, datasets, read_results, score

EXAMPLES = ("imagenet_cpu", "tabular", "cars")
SCALES = {"balanced": "Balanced", "ratio": "Ratio, as in the paper", "percentile": "Percentile"}
COMPARISON = ["dataset", "task", "environment"]
LEAST_METHODS = 5
PICTURE = Path(__file__).parents[1] / "docs" / "scales.svg"


def leaders(results: Results) -> pd.DataFrame:
    """Rank 1 on each scale, beside the best quality of its comparison, in ratios to the best."""
    plain = score(results, scale="ratio")
    table, properties = plain.table, plain.schema.properties
    costs = [name for name, own in properties.items() if own.group != "quality"]
    thrift = plain.indices[costs].prod(axis=1) ** (1 / len(costs))
    comparisons = table.groupby(COMPARISON)["quality_score"]
    picks = analysis.shortlist(plain).query("pick == 'best_quality'")
    best = table[COMPARISON].merge(picks, how="left")["row"]
    judged = pd.DataFrame(
        {
            "kept": table["quality_score"] / comparisons.transform("max"),
            "cheaper": thrift / thrift.reindex(best).to_numpy(),
        }
    )

    def first(scale: str) -> pd.DataFrame:
        ranked = score(results, scale=scale).table[comparisons.transform("size") >= LEAST_METHODS]
        return judged.loc[ranked[ranked["rank"].fillna(0) == 1].drop_duplicates(COMPARISON).index]

    return pd.concat({title: first(scale) for scale, title in SCALES.items()}, names=["scale"])


def summary(tables: dict[str, Results]) -> str:
    """The median over each table's comparisons."""
    lines = [f"| Table | {' | '.join(SCALES.values())} |", "|---|" + "--:|" * len(SCALES)]
    for name, results in tables.items():
        medians = leaders(results).groupby("scale", sort=False).median().to_numpy()
        cells = [f"{100 * kept:.0f} %, {cheaper:.1f}×" for kept, cheaper in medians]
        lines.append(f"| `{name}` | {' | '.join(cells)} |")
    return "\n".join(lines)


def curves() -> alt.HConcatChart:
    """The index that each of 40 image classifiers gets on either scale."""
    frame = datasets.load("imagenet_cpu").frame.query("environment == 'ONNX Runtime, 1 thread'")
    shown = [SCALES["balanced"], SCALES["ratio"]]
    colour = alt.Color("scale:N", title=None).scale(domain=shown, range=["#1769aa", "#c8641e"])

    def panel(name: str, title: str, axis: alt.Scale, ticks: list[int]) -> alt.Chart:
        points = pd.concat(
            frame[[name]].assign(index=score(frame, scale=scale).indices[name], scale=SCALES[scale])
            for scale in ("balanced", "ratio")
        )
        return (
            alt.Chart(points, width=270, height=170)
            .mark_line(strokeWidth=2.5, aria=False)
            .encode(
                alt.X(f"{name}:Q", title=title, scale=axis).axis(values=ticks),
                alt.Y("index:Q", title="Index").scale(domain=[0, 1]).axis(tickCount=5),
                colour.legend(orient="top"),
                alt.StrokeDash("scale:N", title=None).scale(domain=shown),
            )
        )

    linear, log = alt.Scale(zero=False), alt.Scale(type="log", nice=False)
    quality = panel("top1_accuracy", "Top-1 accuracy (%)", linear, [60, 70, 80])
    cost = panel("latency_ms", "Latency (ms)", log, [3, 10, 30, 100, 300])
    return (quality | cost).configure_axis(titleFontWeight="normal", gridColor="#eee")


def main() -> None:
    warnings.simplefilter("ignore", StrepWarning)
    if paths := sys.argv[1:]:
        print(summary({Path(path).name: read_results(path) for path in paths}))
    else:
        print(summary({name: datasets.load(name) for name in EXAMPLES}))
        curves().save(PICTURE)


if __name__ == "__main__":
    main()
