"""Measure the `tabular` example: scikit-learn classifiers on its bundled datasets.

Needs Linux and `pip install scikit-learn pandas`.
"""

import itertools
import pickle
import statistics
import time
from collections.abc import Callable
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

DATASETS = ("iris", "wine", "breast_cancer", "digits")
SEEDS, RUNS, BATCH = 5, 3, 1000
METHOD = (
    f"For each of {SEEDS} seeds, a stratified split into 70 % for training and 30 % for testing. "
    "Every classifier follows a StandardScaler and has its default settings, but for max_iter=1000 "
    "in logistic regression and the neural network. All work is on one thread, and times are the "
    f"process's CPU time, since the machine is shared: the median of {RUNS} fits, and of {RUNS} "
    f"predictions of {BATCH:,} rows (the test rows, repeated). Size is that of the pickled "
    "pipeline."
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


def cpu_ms(job: Callable[..., object], *arguments: object) -> float:
    times = []
    for _ in range(RUNS):
        start = time.process_time()
        job(*arguments)
        times.append((time.process_time() - start) * 1000)
    return round(statistics.median(times), 3)


def evaluations(dataset: str, seed: int) -> list[dict[str, object]]:
    x, y = getattr(datasets, f"load_{dataset}")(return_X_y=True)
    x_train, x_test, y_train, y_test = train_test_split(
        x, y, test_size=0.3, stratify=y, random_state=seed
    )
    batch = np.resize(x_test, (BATCH, x.shape[1]))
    rows = []
    for name, classifier in classifiers(seed).items():
        model = make_pipeline(StandardScaler(), classifier)
        fit_time = cpu_ms(model.fit, x_train, y_train)
        predicted = model.predict(x_test)
        rows.append(
            {
                "model": name,
                "dataset": dataset,
                "task": "classification",
                "environment": "scikit-learn, 1 thread",
                "seed": seed,
                "accuracy": round(metrics.accuracy_score(y_test, predicted), 5),
                "f1_macro": round(metrics.f1_score(y_test, predicted, average="macro"), 5),
                "fit_time_ms": fit_time,
                "predict_time_ms": cpu_ms(model.predict, batch),
                "size_kb": len(pickle.dumps(model)) / 1000,
            }
        )
    return rows


def main() -> None:
    rows = []
    with threadpool_limits(1):
        for dataset, seed in itertools.product(DATASETS, range(SEEDS)):
            rows += evaluations(dataset, seed)
            print(dataset, seed, flush=True)
    save("tabular", rows, METHOD, ["scikit-learn", "numpy", "scipy"])


if __name__ == "__main__":
    main()
