"""Tabulars as the sources of papers have them."""

import pandas as pd
import pytest

from strep_widgets import Results, StrepError, read_results, score


@pytest.fixture
def tex(tmp_path):
    def read(text, **choices):
        (tmp_path / "paper.tex").write_text(text, encoding="utf-8")
        return read_results(tmp_path / "paper.tex", **choices)

    return read


def tabular(body, columns="lcc"):
    return rf"\begin{{tabular}}{{{columns}}}{body}\end{{tabular}}"


def cells(results):
    frame = results.frame.astype(object)
    return [list(frame.columns), *frame.where(frame.notna(), None).to_numpy().tolist()]


@pytest.mark.parametrize(
    ("source", "printed"),
    [
        (r"M\"uller \textit{et al.}~\cite[p.~3]{m20}", "Müller et al."),
        (r"\citet{lee2021}", "lee2021"),
        (r"\cellcolor[HTML]{EEEEEE}\textcolor{red}{\bf Q\&A} net\footnote{Ours.}", "Q&A net"),
        (r"\makecell[l]{two\\lines}", "two lines"),
        (r"\begin{tabular}[c]{@{}l@{}}two\\ lines\end{tabular}", "two lines"),
        (r"\rotatebox[origin=c]{90}{\small big\_net}", "big_net"),
        (r"Net$_{\text{base}}$$^\dagger$", "Net base†"),
        (r"$\beta$-VAE \ding{51}", "β-VAE ✓"),
        (r"en$\rightarrow$de", "en→de"),
        (r"\ours-XL", "ours-XL"),
        (r"\best{Net} \\ \midrule[1pt] \addlinespace Net", "Net"),
    ],
)
def test_a_name_reads_as_it_prints(tex, source, printed):
    body = rf"Model & Acc \\ \hline a & 0.5 \\[2pt] {source} & 0.7 \\"
    assert tex(tabular(body)).frame["Model"].iloc[-1] == printed


@pytest.mark.parametrize(
    ("source", "value"),
    [
        (r"$\mathbf{76.1}_{\pm 0.3}$", 76.1),
        (r"76.1{\scriptsize$\pm$0.3}", 76.1),
        (r"$76_{3}$", 76),
        (r"76\textsuperscript{2}", 76),
        (r"\;\;76.1 $^\dag$\tnote{a}", 76.1),
        (r"$8.5\times10^{-3}$", 0.0085),
        (r"$8.5 \cdot 10^3$", 8500),
        (r"\phantom{0}1{,}250", 1250),
        (r"12\,500", 12500),
        (r"\num{1.5e3}", 1500),
        (r"\underline{76.1}\% % or 80.2", 76.1),
        (r"76.1 \textcolor{green}{(+1.2)}", 76.1),
        (r"76.1%$_{[70.2%,80.3%]}$ \\", 76.1),
        (r"\result{76}{3}", 76),
        (r"76\std{3}", 76),
        (r"\shade{20}76", 76),
        (r"\gold 76", 76),
        (r"$\times1.5$", 1.5),
        (r"\SI{2}{\milli\second}", 2),
    ],
)
def test_a_number_keeps_its_value(tex, source, value):
    scores = score(tex(tabular(f"Model & Latency \\\\ a & {source}\n \\\\")))
    assert scores.measurements["Latency"].tolist() == [pytest.approx(value)]


def test_a_table_of_a_paper(tex):
    results = tex(r"""
        \documentclass{article}
        \newcommand{\ours}{\textsc{Fern}\xspace}
        \newcommand\ms[2][0.1]{$#2 \pm #1$}
        \def\pair#1#2{#1 & #2}
        \newcommand{\part}[1]{\multicolumn{5}{l}{\textit{#1}} \\}
        \begin{document}
        % \begin{tabular}{ll} Model & Acc \\ old & 0.1 \end{tabular}
        \begin{table*}[t]\caption{Results of \ours.}\label{tab:main}
        \resizebox{\textwidth}{!}{%
        \begin{tabular}{@{}ll>{$}c<{$}cr@{}}
        \toprule
        \multirow{2}{*}{Family} & \multirow{2}{*}{Model} & \multicolumn{2}{c}{Recall@$k$ $\uparrow$}
          & Time \\ \cmidrule(lr){3-4}
          & & 1 & 5 & ms \\
        \midrule
        \part{Supervised}
        \multirow{2}{*}{Tree} & Oak~\citep{oak} & \pair{60.5}{70.5} & 12 \\
          & Elm & \ms{61.5} & \ms[0.4]{71.5} & -- \\
        % & Ash & 99.9 & 99.9 & 1 \\
        \midrule \part{Self-supervised}
        \rowcolor{gray!10} & Moss & \multicolumn{2}{c}{50.5} & 7 \\
        \multirow{-2}{*}{Plant} & \ours & \textbf{65.5} & 75.5 & 9 \\
        \bottomrule
        \multicolumn{5}{l}{All on one machine.}
        \end{tabular}}\end{table*}\end{document}
    """)
    assert cells(results) == [
        ["Family", "Model", "Recall@k ↑ 1", "Recall@k ↑ 5", "Time (ms)", "group"],
        ["Tree", "Oak", "60.5", "70.5", "12", "Supervised"],
        ["Tree", "Elm", "61.5 ± 0.1", "71.5 ± 0.4", "–", "Supervised"],
        ["Plant", "Moss", "50.5", "50.5", "7", "Self-supervised"],
        ["Plant", "Fern", "65.5", "75.5", "9", "Self-supervised"],
    ]
    scores = score(results)
    assert scores.table["rank"].notna().sum() == 4
    assert scores.table["dataset"].nunique() == 1


def test_rows_that_lean_on_the_row_above(tex):
    body = r"""Data & Model & Acc \\ \midrule
        & oak & 70.5 \\ north & + ours & 71.5 \\ & & (0.2) \\ & elm & 60.5 \\ & + ours & 61.5 \\
        \midrule south & oak & 50.5 \\ & elm & 40.5 \\"""
    assert cells(tex(tabular(body)))[1:] == [
        ["north", "oak", "70.5"],
        ["north", "oak + ours", "71.5 ± 0.2"],
        ["north", "elm", "60.5"],
        ["north", "elm + ours", "61.5"],
        ["south", "oak", "50.5"],
        ["south", "elm", "40.5"],
    ]


def test_mean_and_spread_in_two_columns(tex):
    body = r"Model & \multicolumn{2}{c}{Acc} \\ \hline a & 70.5 & 0.2 \\ b & 60.5 & 0.3"
    assert cells(tex(tabular(body, r"lr@{$\,\pm\,$}l")))[1] == ["a", "70.5 ± 0.2"]
    assert cells(tex(tabular(body.replace("& 0.", r"& $\pm$ 0."))))[1] == ["a", "70.5 ± 0.2"]


def test_the_table_of_quality_is_taken_and_the_others_are_named(tex, notices):
    sizes = tabular(r"Model & Params (M) \\ a & 3 \\ b & 5")
    results = tabular(r"Model & BLEU & chrF \\ \hline a & 30.5 & 50.5 \\ b & 31.5 & 51.5 \\ "
                      r"\hline & Time & Memory \\ a & 1.5 & 20 \\ b & 2.5 & 30")  # fmt: skip
    paper = (
        rf"\begin{{table}}\caption{{Sizes}}{sizes}\label{{tab:sizes}}\end{{table}}"
        rf"\begin{{table}}{results}\caption{{Main results}}\label{{tab:main}}\end{{table}}"
    )
    message = notices(score(tex(paper)))["several_tables"].message
    assert "only 'tab:main' (Main results) is read, not 'tab:sizes' (Sizes), 2 " in message
    assert "sheet='tab:sizes'" in message
    assert list(tex(paper, sheet="tab:sizes").frame) == ["Model", "Params (M)"]
    assert list(tex(paper, sheet=2).frame)[1:] == ["Time", "Memory"]


def test_methods_above_their_measurements_get_rows(tex):
    body = r"""\multicolumn{2}{c}{Models} & \multicolumn{2}{c}{Fern} && \multicolumn{2}{c}{Oak} \\
        \multicolumn{2}{c}{Metric} & MSE & MAE && MSE & MAE \\ \midrule
        \multirow{2}{*}{north} & 96 & 0.1 & 0.2 && 0.3 & 0.4 \\ & 192 & 0.7 & 0.8 && 0.5 & 0.6 \\"""
    table = score(tex(tabular(body))).table
    assert table[table["rank"] == 1][["method", "dataset", "task"]].to_numpy().tolist() == [
        ["Fern", "north", "96"],
        ["Oak", "north", "192"],
    ]


@pytest.mark.parametrize(
    ("caption", "better"),
    [
        (r"WER (\%) on two corpora. Accuracy is in the appendix.", "lower?"),
        ("Results. Lower is better.", "lower?"),
        ("Accuracy and WER.", "higher?"),
    ],
)
def test_a_caption_guides_the_guess_and_a_gain_is_no_method(tex, directions, caption, better):
    body = r"Model & north & south \\ a & 7.5 & 8.5 \\ b & 6.5 & 5.5 \\ $\Delta$ & 1.0 & 3.0"
    scores = score(tex(rf"\begin{{table}}\caption{{{caption}}}{tabular(body)}\end{{table}}"))
    assert directions(scores) == {"north": better, "south": better}
    assert scores.table["method"].tolist() == ["a", "b"]


def test_an_ablation_is_named_by_its_ticks(tex):
    body = r"Mix & EMA & mIoU \\ & \xmark & 70.5 \\ \checkmark & & 71.5 \\ \cmark & \cmark & 72.5"
    assert score(tex(tabular(body))).table["method"].tolist() == ["none", "Mix", "Mix + EMA"]


def test_what_pandas_writes(tex):
    index = pd.MultiIndex.from_product([["x", "y"], ["a", "b"]], names=["dataset", "model"])
    frame = pd.DataFrame({"acc (%)": [70.5, 60.5, 50.5, 40.5], "time_s": [1.5] * 4}, index)
    for written in (frame.to_latex(), frame.style.to_latex(), frame.to_latex(longtable=True)):
        assert cells(tex(written)) == cells(Results(frame.reset_index()))


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (r"\section{Results}\input{tables/main}", "pass the file that holds the table"),
        (r"\begin{tabular}{ll} a & b \\", r"has no \\end"),
        (r"a & 0.5 & 1.5 \\ b & 0.7 & 2.5 \\", "holds numbers rather than names"),
        (r"\def\a{" + r"\a" * 60 + "x" * 9000 + r"} \a & b", "macros expanded, it is longer"),
        (tabular(r"\multicolumn{9999}{c}{x} & y \\" * 300), "more than the limit"),
    ],
    ids=lambda value: value[:20],
)
def test_a_refusal_names_the_cause(tex, source, message):
    with pytest.raises(StrepError, match=message):
        tex(source)


def test_a_centred_title_heads_its_round_and_the_corner_names_the_levels(tex):
    body = r"""Dataset & & north & & & south & \\ Metric & P & R & F1 & P & R & F1 \\ \hline
        a & .1 & .2 & .3 & .4 & .5 & .6 \\ b & .2 & .3 & .4 & .5 & .6 & .7"""
    names = [f"{part} {metric}" for part in ("north", "south") for metric in ("P", "R", "F1")]
    assert list(tex(tabular(body)).frame) == ["method", *names]
