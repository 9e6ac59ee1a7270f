"""Write tests/reading/fixtures with MLflow, Optuna and CodeCarbon themselves.

Needs `pip install mlflow-skinny optuna codecarbon pandas`, and no network.
"""

import os
import tempfile
import time
from pathlib import Path

import mlflow
import optuna
import pandas as pd
from codecarbon import OfflineEmissionsTracker

FIXTURES = Path(__file__).parent.parent / "tests" / "reading" / "fixtures"


def mlflow_runs(scratch: Path) -> pd.DataFrame:
    os.environ["MLFLOW_ALLOW_FILE_STORE"] = "true"
    mlflow.set_tracking_uri((scratch / "mlruns").as_uri())
    mlflow.set_experiment("forests")
    for depth, status in [(2, "FINISHED"), (4, "FINISHED"), (8, "FINISHED"), (16, "FAILED")]:
        mlflow.start_run(run_name=f"forest-{depth}")
        mlflow.log_params({"max_depth": depth, "learning_rate": 0.1 / depth, "loss": "log_loss"})
        seconds = 0.01 if status == "FAILED" else depth * 1.5
        mlflow.log_metrics({"f1Score": 1 - 0.4 / depth, "val_loss": 1 / depth, "fit_s": seconds})
        mlflow.end_run(status)
    runs = mlflow.search_runs()
    private = {"artifact_uri": "file:///mlruns", "tags.mlflow.user": "ada"}
    private |= {column: "train.py" for column in runs if "source.name" in column}
    return runs.assign(**private).drop(columns=[column for column in runs if ".git." in column])


def optuna_trials() -> pd.DataFrame:
    def objective(trial: optuna.Trial) -> float:
        rate = trial.suggest_float("lr", 1e-4, 1e-1, log=True)
        layers = trial.suggest_int("n_layers", 1, 4)
        trial.suggest_categorical("optimizer", ["adam", "sgd"])
        if trial.number == 2:
            trial.report(0.1, step=0)
            raise optuna.TrialPruned
        if trial.number == 4:
            raise ArithmeticError
        time.sleep(0.01 * layers)
        return 1 + rate * 30 + 1 / layers

    study = optuna.create_study(sampler=optuna.samplers.RandomSampler(seed=0))
    study.optimize(objective, n_trials=8, catch=(ArithmeticError,))
    return study.trials_dataframe()


def codecarbon_emissions(scratch: Path) -> pd.DataFrame:
    for name, seconds in [("small", 0.2), ("medium", 0.4), ("large", 0.8)]:
        with OfflineEmissionsTracker(
            project_name=name, country_iso_code="DEU", output_dir=str(scratch), log_level="error"
        ):
            time.sleep(seconds)
    emissions = pd.read_csv(scratch / "emissions.csv")
    # The columns stay, without what they say about the machine.
    return emissions.assign(os="Linux", cpu_model="Some CPU", ram_total_size=16.0)


if __name__ == "__main__":
    FIXTURES.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        mlflow_runs(Path(folder)).to_csv(FIXTURES / "mlflow_search_runs.csv", index=False)
        optuna_trials().to_csv(FIXTURES / "optuna_trials.csv")
        codecarbon_emissions(Path(folder)).to_csv(FIXTURES / "emissions.csv", index=False)
