"""Measure the `tabular` example: scikit-learn classifiers on its bundled datasets.

Needs an idle machine and `pip install scikit-learn`.
"""

import itertools
import pickle
from functools import partial
from typing import Any

import numpy as np
from provenance import save
from sklearn import datasets, metrics
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.ensemble import (
    ExtraTreesClassifier,
    HistGradientBoostingClassifier,
    RandomForestClassifier,
)
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier
from threadpoolctl import threadpool_limits

from strep_widgets import measure

DATASETS = ("iris", "wine", "breast_cancer", "digits")
SEEDS, SECONDS, BATCH = 5, 0.1, 1000
METHOD = (
    f"For each of {SEEDS} seeds, a stratified split into 70 % for training and 30 % for testing. "
    "Every classifier follows a StandardScaler and has its default settings, but for max_iter=1000 "
    "in logistic regression and the neural network. All work is on one thread. Times are "
    "wall-clock times from strep_widgets.measure: of one fit, after one that is not measured, and "
    f"the median over {SECONDS} s of predicting {BATCH:,} rows (the test rows, repeated). Size is "
    "that of the pickled pipeline."
)


def classifiers(seed: int) -> dict[str, Any]:
    return {
        "Logistic regression": LogisticRegression(max_iter=1000),
        "Linear discriminant": LinearDiscriminantAnalysis(),
        "Naive Bayes": GaussianNB(),
        "Nearest neighbours": KNeighborsClassifier(),
        "Support vector machine": SVC(),
        "Decision tree": DecisionTreeClassifier(random_state=seed),
        "Random forest": RandomForestClassifier(random_state=seed),
        "Extra trees": ExtraTreesClassifier(random_state=seed),
        "Gradient boosting": HistGradientBoostingClassifier(random_state=seed),
        "Neural network": MLPClassifier(max_iter=1000, random_state=seed),
    }


def record(runs: measure.Runs, dataset: str, seed: int) -> None:
    x, y = getattr(datasets, f"load_{dataset}")(return_X_y=True)
    x_train, x_test, y_train, y_test = train_test_split(
        x, y, test_size=0.3, stratify=y, random_state=seed
    )
    batch = np.resize(x_test, (BATCH, x.shape[1]))
    for name, classifier in classifiers(seed).items():
        model = make_pipeline(StandardScaler(), classifier).fit(x_train, y_train)  # to warm up
        with runs.record(name, dataset=dataset, task="classification", seed=seed) as run:
            with run.phase("fit"):
                model.fit(x_train, y_train)
            run.latency(partial(model.predict, batch), seconds=SECONDS)
            predicted = model.predict(x_test)
            run.log(
                accuracy=metrics.accuracy_score(y_test, predicted),
                f1_macro=metrics.f1_score(y_test, predicted, average="macro"),
                size=len(pickle.dumps(model)),
            )


def main() -> None:
    runs = measure.Runs()
    with threadpool_limits(1):
        for dataset, seed in itertools.product(DATASETS, range(SEEDS)):
            record(runs, dataset, seed)
            print(dataset, seed, flush=True)
    frame = runs.frame.rename(columns={"method": "model"})
    table = frame[["model", "dataset", "task"]].assign(
        environment="scikit-learn, 1 thread",
        **frame[["seed", "accuracy", "f1_macro"]].round(5),
        fit_time_ms=(1000 * frame["fit_time"]).round(3),
        predict_time_ms=(1000 * frame["latency"]).round(3),
        size_kb=frame["size"] / 1000,
    )
    save("tabular", table, frame["environment"][0], METHOD, ["scikit-learn", "numpy", "scipy"])


if __name__ == "__main__":
    main()
