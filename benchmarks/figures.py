"""A measurement beside its baseline, as a row of a Markdown table."""

from dataclasses import dataclass

HEAD = "| Work | Measured | Baseline | Baseline measured | Ratio | Target | Result |\n"
HEAD += "|---|--:|---|--:|--:|--:|---|"
MB = 1e6


@dataclass(frozen=True)
class Figure:
    own: float
    baseline: float
    ratio: float
    unit: str

    def row(self, work: str, against: str, target: str = "–", met: bool | None = None) -> str:
        own, baseline = (f"{value:,.0f} {self.unit}".strip() for value in (self.own, self.baseline))
        verdict = "–" if met is None else "met" if met else "**missed**"
        ratio = f"{self.ratio:.2f}×" if self.ratio > 0.095 else f"{self.ratio:.2g}×"
        return f"| {' | '.join((work, own, against, baseline, ratio, target, verdict))} |"

    def within(self, ratio: float, work: str, against: str) -> str:
        return self.row(work, against, f"≤ {ratio:.3g}×", self.ratio <= ratio)

    def under(self, most: float, work: str, against: str) -> str:
        return self.row(work, against, f"≤ {most:,} {self.unit}", self.own <= most)


def beside(own: float, baseline: float, unit: str) -> Figure:
    return Figure(own, baseline, own / baseline, unit)
