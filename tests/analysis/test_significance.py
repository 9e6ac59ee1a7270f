import itertools
import subprocess
import sys
import warnings

import baycomp
import numpy as np
import pandas as pd
import pytest
import scikit_posthocs
from core.tables import near
from scipy import stats

from strep_widgets import Property, StrepError, StrepWarning, score
from strep_widgets.analysis import significance
from strep_widgets.analysis._significance import contest_of, mean_ranks
from strep_widgets.analysis._subject import subject_of
from strep_widgets.core.scores import outcome_of

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

# Table 6 of Demšar (2006), JMLR 7: AUC on 14 datasets. The two values that print as 0.975 on
# "voting" rank 2 and 3 there, so one has a further digit here.
DEMSAR = {
    "C4.5": "763 599 954 628 882 936 661 583 775 1000 940 619 972 957",
    "C4.5+m": "768 591 971 661 888 931 668 583 838 1000 962 666 981 978",
    "C4.5+cf": "771 590 968 654 886 916 609 563 866 1000 965 614 975.1 946",
    "C4.5+m+cf": "798 569 967 657 898 931 685 625 875 1000 962 669 975 970",
}


def long(values, column="dataset", name="accuracy"):
    """From a row per method and a column per dataset, fold or seed."""
    wide = pd.DataFrame(values).rename(index=lambda i: i if isinstance(i, str) else f"m{i}")
    frame = wide.rename_axis(index="model", columns=column).stack().dropna()
    return frame.rename(name).reset_index()


def demsar():
    return long(pd.DataFrame({m: row.split() for m, row in DEMSAR.items()}).T.astype(float) / 1000)


def drawn(methods, columns, seed=0, step=0.01):
    random = np.random.default_rng(seed)
    lead = step * np.arange(methods)[:, None]
    return 0.8 - lead + random.normal(0, 0.03, columns) + random.normal(0, 0.01, (methods, columns))


def ranked(scores, on="score", alpha=0.05):
    return mean_ranks(contest_of(subject_of(outcome_of(scores), on), None), alpha)


@pytest.mark.parametrize("datasets", [9, 30, 60])
def test_datasets_get_wilcoxon_and_holm_as_in_scikit_posthocs(datasets):
    values = drawn(5, datasets)
    found = significance(score(long(values)), on="accuracy")
    assert [*found] == ["first", "second", "test", "n", "difference", "p_value", "p_adjusted"]
    pairs = np.triu_indices(5, 1)
    for column, adjust in (("p_value", None), ("p_adjusted", "holm")):
        expected = scikit_posthocs.posthoc_wilcoxon(list(values), p_adjust=adjust, method="auto")
        assert found[column].tolist() == pytest.approx(expected.to_numpy()[pairs])
    assert set(zip(found.test, found.n, strict=True)) == {("Wilcoxon signed-rank", datasets)}
    assert found.difference[0] == near((values[0] - values[1]).mean())


@pytest.mark.parametrize("datasets", [6, 12, 16])
def test_zeros_are_dropped_and_ties_get_the_permutation_distribution(datasets):
    values = np.random.default_rng(datasets).integers(1, 6, (3, datasets)).astype(float)
    found = significance(score(long(values, name="bleu")), on="bleu")
    for (a, b), p_value in zip(itertools.combinations(values, 2), found.p_value, strict=True):
        differences = (a - b)[a != b]
        ranks = stats.rankdata(abs(differences))
        sums = np.array(list(itertools.product([-1, 1], repeat=len(ranks)))) @ ranks
        assert p_value == pytest.approx((abs(sums) >= abs(np.sign(differences) @ ranks)).mean())
    assert set(found.n) == {datasets}


def test_few_wins_among_many_ties_are_counted_exactly():
    values = np.tile(np.linspace(0.5, 0.9, 70), (2, 1))
    values[0, :5] += [0.01, 0.02, 0.03, 0.04, 0.05]
    assert significance(score(long(values)), on="accuracy").p_value[0] == pytest.approx(2 / 2**5)


def test_demsars_example():
    scores = score(demsar())
    found = ranked(scores, "accuracy")
    published = {"C4.5+m+cf": 1.964, "C4.5+m": 2.000, "C4.5+cf": 2.893, "C4.5": 3.143}
    assert found.methods == list(published)
    assert found.ranks.tolist() == near(list(published.values()), 5e-4)
    # The paper's χ² of 9.28 has no correction for ties: one of four methods and three of two.
    assert stats.chi2.isf(found.friedman, 3) * (1 - (60 + 3 * 6) / (14 * 60)) == near(9.28, 5e-3)
    first = significance(scores, on="accuracy").iloc[0]
    assert (first["second"], first.n) == ("C4.5+m", 14)
    assert first.difference < 0 and first.p_value < 0.05


def test_a_change_of_unit_keeps_the_ties_among_differences():
    frames = demsar(), demsar().assign(accuracy=lambda frame: frame.accuracy * 100)
    one, other = (significance(score(frame), on="accuracy").p_value for frame in frames)
    assert one.equals(other)


@pytest.mark.parametrize("rounds", [1, 3])
def test_shared_folds_get_the_corrected_test_as_in_baycomp(rounds):
    values = drawn(2, 5 * rounds)
    frame = long(values, "run").assign(fold=lambda f: f.run % 5, seed=lambda f: f.run // 5)
    frame = frame.drop(columns="run").sample(frac=1, random_state=0).sort_values("model")
    (found,) = significance(score(frame), on="accuracy").itertuples()
    below, _ = baycomp.two_on_single(*values, runs=rounds)
    assert found.test == "corrected resampled t-test, assuming test/training size 1/4"
    assert found.n == 5 * rounds
    assert found.p_value == pytest.approx(2 * min(below, 1 - below))


def corrected_p(values, ratio):
    differences = values[0] - values[1]
    error = np.sqrt(differences.var(ddof=1) * (1 / len(differences) + ratio))
    return 2 * stats.t.sf(abs(differences.mean()) / error, len(differences) - 1)


@pytest.mark.parametrize(
    ("folds", "column", "test_size", "ratio", "said"),
    [
        (10, "fold", None, 1 / 9, "assuming test/training size 1/9"),
        (11, "split", None, 1 / 4, "assuming test/training size 1/4"),
        (10, "fold", 0.5, 1, "with test/training size 1/1"),
        (20, "seed", 0.3, 3 / 7, "with test/training size 1/2.33"),
    ],
)
def test_the_size_of_a_split_is_given_or_assumed_and_named(folds, column, test_size, ratio, said):
    values = drawn(2, folds)
    scores = score(long(values, column))
    (found,) = significance(scores, on="accuracy", test_size=test_size).itertuples()
    assert found.p_value == pytest.approx(corrected_p(values, ratio)) and found.test.endswith(said)


def test_equal_methods_on_shuffled_splits_are_seldom_told_apart():
    """Each of two features separates the classes equally well, and a method uses one of them."""
    random, told = np.random.default_rng(0), []
    for _ in range(100):
        y = np.arange(200) % 2
        X, accuracies = random.normal(y, 1, (2, 200)), []
        for _ in range(50):
            test, train = np.split(random.permutation(200), [50])
            middle = (X[:, train[y[train] == 0]].mean(1) + X[:, train[y[train] == 1]].mean(1)) / 2
            accuracies.append(((X[:, test] > middle[:, None]) == y[test]).mean(axis=1))
        scores = score(long(np.array(accuracies).T, "split"))
        told.append(significance(scores, on="accuracy").p_value[0] < 0.05)
    assert np.mean(told) <= 0.1


@pytest.mark.parametrize("column", ["fold", "seed"])
@pytest.mark.parametrize("own_numbers", [False, True])
def test_a_fold_or_seed_that_ran_twice_is_averaged_first(column, own_numbers):
    once = long(drawn(2, 5), column)
    once[column] += 5 * (once.model == "m1") * own_numbers
    again = [once.assign(accuracy=once.accuracy + shift) for shift in (-0.001, 0.001)]
    twice = pd.concat(again, ignore_index=True)
    twice["attempt" if own_numbers else "run_id"] = twice.index // (10 if own_numbers else 1)
    one, other = (significance(score(frame), on="accuracy") for frame in (once, twice))
    pd.testing.assert_frame_equal(one, other)


def test_against_corrects_for_that_methods_pairs_alone():
    scores = score(long(drawn(5, 9), "fold"))
    every = significance(scores).set_index(["first", "second"])
    found = significance(scores, against="m2")
    assert found["first"].eq("m2").all() and found.second.tolist() == ["m0", "m1", "m3", "m4"]
    assert found.difference[0] == near(-every.difference["m0", "m2"])
    assert found.p_value[3] == pytest.approx(every.p_value["m2", "m4"])
    assert found.p_adjusted.min() == pytest.approx(4 * found.p_value.min())


@pytest.mark.parametrize("whole", [1, 100])
def test_single_runs_on_a_test_set_get_the_test_of_two_proportions(whole):
    frame = pd.DataFrame({"model": ["a", "b"], "error": [0.08 * whole, 0.11 * whole]})
    scores = score(frame, properties={"error": Property(samples=1000)})
    (found,) = significance(scores, on="error").itertuples()
    expected = stats.chi2_contingency([[80, 920], [110, 890]], correction=False).pvalue
    assert (found.n, found.p_value) == (1000, pytest.approx(expected)) and found.difference > 0
    with pytest.raises(StrepError, match="pass on='error'"):
        significance(scores)


def test_seeds_get_welchs_test_and_lower_is_better_turns_the_sign():
    values = drawn(2, 6) * 100
    values[1, -2:] = np.nan
    scores = score(long(values, "seed", "latency_ms"))
    (found,) = significance(scores, on="latency_ms").itertuples()
    expected = stats.ttest_ind(values[0], values[1, :4], equal_var=False).pvalue
    assert (found.test, found.n, found.p_value) == ("Welch's t-test", 4, pytest.approx(expected))
    assert found.difference == near(values[1, :4].mean() - values[0].mean(), 1e-9)
    for on in ("score", "resources_score"):
        (scored,) = significance(scores, on=on).itertuples()
        assert scored.p_value == pytest.approx(expected)
        assert scored.difference == near(-scores.table["score"].diff().iloc[1], 1e-9)


@pytest.mark.parametrize("options", [{}, {"scale": "percentile"}, {"aggregate": "geometric"}])
def test_the_test_of_scores_holds_its_level(options):
    random = np.random.default_rng(0)
    frame = long(random.normal(0.8, 0.02, (40, 5)), "seed")
    frame["latency_ms"] = random.lognormal(0, 0.3, len(frame))
    assert (significance(score(frame, **options)).p_value < 0.05).mean() < 0.08


@pytest.mark.parametrize("seed", range(4))
def test_a_bar_joins_every_run_of_methods_without_a_differing_pair_and_no_other(seed):
    scores = score(long(drawn(8, 15, seed, step=0.006)))
    found, tests = ranked(scores), significance(scores).query("p_adjusted < 0.05")
    apart = set(map(frozenset, zip(tests["first"], tests["second"], strict=True)))
    for first, last in itertools.combinations(range(8), 2):
        under = map(frozenset, itertools.combinations(found.methods[first : last + 1], 2))
        joined = any(start <= first and last <= end for start, end in found.bars)
        assert joined == apart.isdisjoint(under)
    assert apart and found.bars


def test_too_few_datasets_are_said():
    with pytest.warns(StrepWarning, match="Too few datasets .* 3 methods need 7 in common"):
        significance(score(long(drawn(3, 6, step=0.1))))
    enough = score(long(drawn(3, 7, step=0.1)))
    with warnings.catch_warnings(action="error"):
        assert (significance(enough).p_adjusted < 0.05).all()


@pytest.mark.parametrize("column", ["dataset", "fold", "seed"])
def test_ties_throughout_are_said(column):
    scores = score(long(np.full((3, 4), 0.1), column))
    with pytest.warns(StrepWarning, match="tie throughout"):
        found = significance(scores, on="accuracy")
    assert found[["difference", "p_value", "p_adjusted"]].to_numpy().tolist() == [[0, 1, 1]] * 3
    assert ranked(scores).friedman is None and ranked(scores).bars == [(0, 2)]


def test_a_method_missing_from_most_datasets():
    values = drawn(5, 12)
    values[3, 1:], values[4, 0], values[4, 3:] = np.nan, np.nan, np.nan
    scores = score(long(values))
    with pytest.warns(StrepWarning, match="no dataset in common: 1 of 10 pairs"):
        found = significance(scores).set_index(["first", "second"])
    assert found.loc["m3", "m4"].test == "none: no comparison in common"
    assert found.loc["m0"].n.tolist() == [12, 12, 1, 2] and found.p_adjusted.notna().all()
    diagram = ranked(scores)
    assert (sorted(diagram.methods), diagram.count) == (["m0", "m1", "m2"], 12)
    assert "2 methods missing from too many datasets" in diagram.notes[-1]


@pytest.mark.parametrize("column", ["fold", "seed"])
def test_a_run_that_diverged_proves_nothing(column):
    frame = long([[1, 2, 1e200], [1, 3, 2]], column, "loss")
    assert significance(score(frame), on="loss").p_value.tolist() == [1]


def test_a_method_run_once_is_not_tested():
    values = drawn(3, 4)
    values[2, 1:] = np.nan
    found = significance(score(long(values, "seed")))
    assert found.test.tolist() == ["Welch's t-test", *["none: too few repeats"] * 2]


def test_what_cannot_be_tested_is_explained():
    for frame, options, message in [
        (long(drawn(3, 1)), {}, "a row for each seed or fold"),
        (long(drawn(3, 1)).assign(accuracy_std=0.01), {}, "± figure is not enough"),
        (long(drawn(1, 5)), {}, "only 'm0'"),
        (long(drawn(501, 2, step=0)), {}, "filters="),
        (long([[0.5, np.nan], [np.nan, 0.6]]), {}, "No two methods were run on the same dataset"),
        (long(drawn(3, 5)), {"against": "ours"}, "Choose from 'm0'"),
        (long(drawn(3, 5)), {"test_size": 25}, "between 0 and 1"),
        (long(drawn(3, 5)), {"on": "acuracy"}, "Did you mean 'accuracy'"),
    ]:
        with pytest.raises(StrepError, match=message):
            significance(score(frame, method="model", dataset="dataset"), **options)


def test_scipy_is_imported_only_when_needed():
    code = "import sys, strep_widgets.analysis, strep_widgets.export; print('scipy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
