"""Which way is better: never reversed without a mark."""

import re

import pandas as pd
import pytest
from sklearn.metrics import get_scorer_names

from strep_widgets import score

METHODS = list("abcdef")
VALUES = [0.417, 0.283, 0.655, 0.129, 0.774, 0.538]

# The names that these libraries log or export, as (better high, better low).
LIBRARIES = {
    "scikit-learn": (
        """accuracy_score adjusted_mutual_info_score adjusted_rand_score auc average_precision_score
        balanced_accuracy_score calinski_harabasz_score cohen_kappa_score completeness_score
        consensus_score d2_absolute_error_score d2_brier_score d2_log_loss_score d2_pinball_score
        d2_tweedie_score dcg_score explained_variance_score f1_score fbeta_score
        fowlkes_mallows_score homogeneity_score jaccard_score label_ranking_average_precision_score
        matthews_corrcoef mutual_info_score ndcg_score normalized_mutual_info_score precision_score
        r2_score rand_score recall_score roc_auc_score silhouette_score top_k_accuracy_score
        v_measure_score""",
        """brier_score_loss coverage_error davies_bouldin_score hamming_loss hinge_loss
        label_ranking_loss log_loss max_error mean_absolute_error mean_absolute_percentage_error
        mean_gamma_deviance mean_pinball_loss mean_poisson_deviance mean_squared_error
        mean_squared_log_error mean_tweedie_deviance median_absolute_error root_mean_squared_error
        root_mean_squared_log_error zero_one_loss""",
    ),
    "torchmetrics": (
        """ARNIQA AUROC Accuracy AdjustedMutualInfoScore AdjustedRandScore AveragePrecision
        BERTScore BLEUScore BinaryAUROC BinaryF1Score CHRFScore CLIPImageQualityAssessment CLIPScore
        CalinskiHarabaszScore ClusterAccuracy CohenKappa CompleteIntersectionOverUnion
        CompletenessScore ComplexScaleInvariantSignalNoiseRatio ConcordanceCorrCoef CosineSimilarity
        CramersV CriticalSuccessIndex DeepNoiseSuppressionMeanOpinionScore DiceScore
        DistanceIntersectionOverUnion DunnIndex ExactMatch ExplainedVariance F1Score FBetaScore
        FleissKappa FowlkesMallowsIndex GeneralizedDiceScore GeneralizedIntersectionOverUnion
        HomogeneityScore InceptionScore IntersectionOverUnion JaccardIndex KendallRankCorrCoef
        LogAUC MatthewsCorrCoef MeanAveragePrecision MeanIoU ModifiedPanopticQuality
        MulticlassAccuracy
        MultilabelRankingAveragePrecision MultiScaleStructuralSimilarityIndexMeasure MutualInfoScore
        NegativePredictiveValue NonIntrusiveSpeechQualityAssessment NormalizedMutualInfoScore
        PanopticQuality PeakSignalNoiseRatio PeakSignalNoiseRatioWithBlockedEffect PearsonCorrCoef
        PearsonsContingencyCoefficient PerceptualEvaluationSpeechQuality Precision
        PrecisionAtFixedRecall QualityWithNoReference R2Score ROUGEScore RandScore Recall
        RecallAtFixedPrecision RetrievalAUROC RetrievalHitRate RetrievalMAP RetrievalMRR
        RetrievalNormalizedDCG RetrievalPrecision RetrievalRPrecision RetrievalRecall
        RetrievalRecallAtFixedPrecision SQuAD SacreBLEUScore ScaleInvariantSignalDistortionRatio
        ScaleInvariantSignalNoiseRatio SensitivityAtSpecificity ShortTimeObjectiveIntelligibility
        SignalDistortionRatio SignalNoiseRatio SourceAggregatedSignalDistortionRatio
        SpatialCorrelationCoefficient SpearmanCorrCoef Specificity SpecificityAtSensitivity
        SpeechReverberationModulationEnergyRatio StructuralSimilarityIndexMeasure TheilsU
        TschuprowsT UniversalImageQualityIndex VMeasureScore VideoMultiMethodAssessmentFusion
        VisualInformationFidelity WordInfoPreserved""",
        """BinaryCalibrationError BinaryHammingDistance CalibrationError CharErrorRate
        ContinuousRankedProbabilityScore DaviesBouldinScore DeepImageStructureAndTextureSimilarity
        EER EditDistance ErrorRelativeGlobalDimensionlessSynthesis ExtendedEditDistance
        FrechetInceptionDistance HammingDistance HausdorffDistance HingeLoss InfoLM
        JensenShannonDivergence KLDivergence KernelInceptionDistance
        LearnedPerceptualImagePatchSimilarity LipVertexError LogCoshError MatchErrorRate
        MeanAbsoluteError MeanAbsolutePercentageError MeanSquaredError MeanSquaredLogError
        MemorizationInformedFrechetInceptionDistance MinkowskiDistance MultilabelCoverageError
        MultilabelRankingLoss NormalizedRootMeanSquaredError PerceptualPathLength Perplexity
        ProcrustesDisparity RelativeAverageSpectralError RelativeSquaredError RetrievalFallOut
        RootMeanSquaredErrorUsingSlidingWindow SpatialDistortionIndex SpectralAngleMapper
        SpectralDistortionIndex SymmetricMeanAbsolutePercentageError TotalVariation
        TranslationEditRate TweedieDevianceScore WeightedMeanAbsolutePercentageError WordErrorRate
        WordInfoLost""",
    ),
    "LightGBM": (
        "ndcg@5 map@5 auc average_precision auc_mu r2",
        """l1 l2 rmse l2_root mape valid_quantile huber fair poisson valid_gamma gamma_deviance
        tweedie binary_logloss binary_error multi_logloss multi_error cross_entropy
        cross_entropy_lambda kullback_leibler xentropy xentlambda kldiv valid_0's_l2""",
    ),
    "XGBoost": (
        "auc aucpr pre pre@5 ndcg ndcg@5- map map- interval-regression-accuracy",
        """rmse rmsle mae mape mphe logloss error error@0.7 merror mlogloss poisson-nloglik
        gamma-nloglik cox-nloglik gamma-deviance tweedie-nloglik@1.5 aft-nloglik""",
    ),
    "Keras": (
        """accuracy auc binary_accuracy binary_io_u categorical_accuracy concordance_correlation
        cosine_similarity f1_score fbeta_score io_u mean_io_u one_hot_io_u one_hot_mean_io_u
        pearson_correlation precision precision_at_recall r2_score recall recall_at_precision
        sensitivity_at_specificity sparse_categorical_accuracy sparse_top_k_categorical_accuracy
        specificity_at_sensitivity top_k_categorical_accuracy""",
        """binary_crossentropy binary_focal_crossentropy categorical_crossentropy categorical_hinge
        false_negatives false_positives hinge huber kl_divergence log_cosh logcosh
        mean_absolute_error mean_absolute_percentage_error mean_squared_error
        mean_squared_logarithmic_error poisson root_mean_squared_error
        sparse_categorical_crossentropy squared_hinge""",
    ),
    "lm-eval": (
        """acc,none acc_norm,none acc_mutual_info acc_bytes acc_all exact_match,strict-match
        exact_match,flexible-extract likelihood mcc f1 bleu chrf chrf++ em rouge1 rougeL_max bleurt
        bert_score bleu_acc bleu_diff rouge2_diff prompt_level_strict_acc inst_level_loose_acc
        qa_f1_score math_verify pass@1 pearsonr mrr r@1 percent_parseable consistency_rate eqbench
        accuracy_disamb""",
        """perplexity word_perplexity byte_perplexity bits_per_byte ter brier_score wer
        likelihood_diff pct_stereotype amb_bias_score perspective_api_toxicity_score""",
    ),
}


def direction(header, values=VALUES):
    """With a question mark where it is guessed."""
    found = score(pd.DataFrame({"model": METHODS, header: values})).schema.properties[header]
    return found.better + "?" * found.guessed


def directions_of(names):
    """Read in one table, since a score for each name would be slow. No column follows another."""
    columns = {name: pd.Series({at: 0.4, at + 1: 0.7}) for at, name in enumerate(names)}
    schema = score(pd.DataFrame(columns), properties=list(columns), keep_failed=True).schema
    return {name: p.better + "?" * p.guessed for name, p in schema.properties.items()}


def snake_case(name):
    return re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", name).lower()


@pytest.mark.parametrize("library", LIBRARIES)
def test_no_metric_of_a_library_is_reversed_without_a_mark(library):
    higher, lower = (names.split() for names in LIBRARIES[library])
    right = dict.fromkeys(higher, "higher") | dict.fromkeys(lower, "lower")
    for spelling in (str, snake_case, "val_{}".format, "test/{}".format):
        found = directions_of([spelling(name) for name in right])
        wrong = {n: found[spelling(n)] for n in right if found[spelling(n)] != right[n]}
        assert {n: way for n, way in wrong.items() if not way.endswith("?")} == {}
        assert {n: way for n, way in wrong.items() if way != f"{right[n]}?"} == {}
        assert len(wrong) <= len(right) / 4


def test_every_scorer_of_scikit_learn_is_better_high():
    names = get_scorer_names()
    rows = {f"mean_test_{n}": [-0.4, -0.7] if "neg_" in n else [0.4, 0.7] for n in names}
    properties = score(pd.DataFrame(rows), properties=list(rows)).schema.properties
    assert [n for n, p in properties.items() if (p.better, p.guessed) != ("higher", False)] == []


def cases(**by_answer):
    return [
        (header.strip(), answer.replace("_guessed", "?"))
        for answer, headers in by_answer.items()
        for header in headers.split(";")
    ]


@pytest.mark.parametrize(
    ("header", "expected"),
    cases(
        higher="""docs_sec; ThroughputOpsSec;
            train_tokens_s; throughput_req_sec; it_s; hamming score; D2 pinball;
            Brier skill score; accuracy under attack; orchard accuracy; acc_cifar10; AP (orchard);
            Accuracy/orchard; accuracy on orchard; 1-shot accuracy; price_r2;
            r2_price; acc (â†‘);
            throughput (GB/s); profit ($);
            AP_S; MMLU 5-shot; ARC-c; image_to_text_r@1; CoNLL03; 测试准确率; MOS (95% CI)""",
        lower="""epoch_sec; first_token_sec; load_images_seconds; cosine distance; IoU distance;
            Self-BLEU; val_l2; loss_orchard; time_tokenise_ms; orchard energy (J);
            epochs to converge; accuracy decline; B/op; us/op; compression time""",
        higher_guessed="""load_images_sec; widgets_sec; mb_sec; accuracy wobble; FLOPs↓ (%);
            time_spared_s; 100 - WER; errors corrected; reward_rejected;
            5-way 1-shot; rate over PSNR; ADE20K; wall; water; tv; EuroSAT""",
        lower_guessed="""attack accuracy; forget acc; accuracy forgetting; binding energy; l2;
            predictive power; error coverage; false match; ZQPE; steps to 90%; accuracy decrease;
            test-other; ns/day; MyNLL; Acc. (mm); diversity LPIPS""",
    ),
)
def test_the_grammar_of_a_name_decides(header, expected):
    assert direction(header) == expected


def test_a_count_over_a_time_is_no_time():
    frame = pd.DataFrame({"model": METHODS, "docs_sec": VALUES})
    assert score(frame).schema.properties["docs_sec"].unit == "docs/s"


def test_several_endings_of_one_name_are_its_parts(directions):
    frame = pd.DataFrame({"model": METHODS, "acc_orchard": VALUES, "acc_harbour": VALUES[::-1]})
    assert set(directions(score(frame)).values()) == {"higher"}


def test_a_cost_written_as_a_factor_may_be_a_saving():
    assert direction("memory", [f"{n}x" for n in (1, 2.5, 4, 3, 8, 2)]) == "lower?"


@pytest.mark.parametrize(("bold", "expected"), [(3, "lower?"), (4, "higher?")])
def test_a_guess_follows_the_bold_cell(bold, expected):
    cells = [f"**{value}**" if at == bold else str(value) for at, value in enumerate(VALUES)]
    assert direction("zorp", cells) == expected


def test_a_guess_follows_the_rank(directions):
    frame = pd.DataFrame({"model": METHODS, "zorp": VALUES, "rank": [3, 2, 5, 1, 6, 4]})
    assert directions(score(frame)) == {"zorp": "lower?"}


@pytest.mark.parametrize(
    ("header", "values"),
    [
        ("equal opportunity difference", [-0.4, 0.1, -0.01, 0.3, -0.2, 0.05]),
        ("mean bias error", [-4, -1, -0.1, -3, -2, -0.5]),
        ("disparate impact", [0.4, 1.2, 1.01, 2.0, 0.7, 0.9]),
    ],
)
def test_a_two_sided_measure_is_best_at_its_ideal(notices, header, values):
    scores = score(pd.DataFrame({"model": METHODS, header: values}))
    assert scores.table["rank"].tolist() == [6, 3, 1, 5, 4, 2]
    assert notices(scores)["two_sided"].columns == (header,)
    again = score(pd.DataFrame({"model": METHODS, header: values}), schema=scores.schema)
    assert again.table.equals(scores.table)


def test_a_top_5_below_its_top_1_shows_errors(csv, directions):
    found = directions(csv("model,top-1,top-5\na,24.7,7.8\nb,23.0,6.7"))
    assert found == {"top-1": "lower?", "top-5": "lower?"}


def test_a_large_real_time_factor_may_be_a_speed():
    assert direction("RTF") == "lower"
    assert direction("RTF", [value * 200 for value in VALUES]) == "lower?"


def test_among_datasets_an_acronym_is_no_error(csv, directions):
    scores = csv(
        "model,MR,SIDER,ZORP,BLIP,QUUX\na,1.53,2.57,3.52,4.11,5.3\nb,2.21,1.3,4.7,3.9,6.13"
    )
    assert set(directions(scores).values()) == {"higher?"}


def test_se_is_a_sensitivity_only_beside_sp(csv, directions):
    assert directions(csv("model,Acc,Se (%),Sp (%)\na,90,80,95\nb,91,85,94"))["Se (%)"] == "higher"
    assert csv("model,Acc,SE\na,90,0.8\nb,91,0.5").schema.ignored == {"SE": "the spread of 'Acc'"}


@pytest.mark.parametrize(
    ("column", "unit"), [("Public LB", ""), ("KG", ""), ("Transfer/sec", " MB")]
)
def test_what_only_looks_like_an_amount_is_no_cost(column, unit):
    cells = [f"{value}{unit}" for value in VALUES]
    described = score(pd.DataFrame({"model": METHODS, column: cells})).schema.properties[column]
    assert (described.better, described.guessed) == ("higher", True)


@pytest.mark.parametrize(
    ("above", "directions"),
    [
        ("The lower the value, the better.", "lower lower lower"),
        ("For perplexity, lower is better.", "lower higher higher"),
        ("Lower is better, except for PIQA.", "lower higher lower"),
        ("Higher is better for Sway; lower is better for the others.", "lower lower higher"),
    ],
)
def test_a_direction_reaches_only_the_columns_that_it_is_for(tmp_path, above, directions):
    rows = "| a | 5.2 | 71.5 | 3.25 |\n| b | 6.4 | 74.1 | 2.75 |\n| c | 5.9 | 70.3 | 4.15 |\n"
    path = tmp_path / "table.md"
    path.write_text(f"{above}\n\n| Model | Wiki PPL | PIQA | Sway |\n|--|--|--|--|\n{rows}")
    assert [p.better for p in score(path).schema.properties.values()] == directions.split()
