"""The tables that need no network. `data/*.json` records how the measured ones were made."""

import json
from pathlib import Path
from typing import Any, Literal

import pandas as pd

from ..core.schema import QUALITY, RESOURCES, Property, Schema
from ..reading import Results

_DATA = Path(__file__).parent / "data"


def _quality(
    label: str, unit: str, icon: str, text: str, better: Literal["higher", "lower"] = "higher"
) -> Property:
    return Property(
        group=QUALITY, better=better, label=label, unit=unit, icon=icon, description=text
    )


def _cost(
    label: str, unit: str, icon: str, text: str, better: Literal["higher", "lower"] = "lower"
) -> Property:
    return Property(
        group=RESOURCES, better=better, label=label, unit=unit, icon=icon, description=text
    )


def _measured(name: str, properties: dict[Any, Property], ignored: dict[Any, str]) -> Results:
    schema = Schema(
        method=("model",),
        dataset=("dataset",),
        task=("task",),
        environment=("environment",),
        properties=properties,
        ignored=ignored,
    )
    return Results(pd.read_csv(_DATA / f"{name}.csv"), _schema=schema)


def _imagenet_cpu() -> Results:
    published = "as published by torchvision."
    properties = {
        "top1_accuracy": _quality(
            "Top-1 accuracy", "%", "accuracy", f"How often the first guess is right, {published}"
        ),
        "top5_accuracy": _quality(
            "Top-5 accuracy",
            "%",
            "accuracy",
            f"How often one of five guesses is right, {published}",
        ),
        "parameters": _cost(
            "Parameters", "", "parameters", f"The number of learned values, {published}"
        ),
        "gflops": _cost(
            "Compute", "GFLOP", "compute", f"The arithmetic for one image, {published}"
        ),
        "latency_ms": _cost("Latency", "ms", "time", "The median time to classify one image."),
        "memory_mb": _cost("Memory", "MB", "memory", "The peak memory to load and run the model."),
    }
    ignored = {
        "latency_ms_std": "the spread of 'latency_ms'",
        "image_size": "a setting",
        "checkpoint": "a setting",
        "url": "a link",
    }
    return _measured("imagenet_cpu", properties, ignored)


def _tabular() -> Results:
    properties = {
        "accuracy": _quality(
            "Accuracy", "fraction", "accuracy", "The share of test rows classified correctly."
        ),
        "f1_macro": _quality(
            "Macro F1", "fraction", "accuracy", "Precision and recall, with every class equal."
        ),
        "fit_time_ms": _cost("Training time", "ms", "time", "The time of one fit."),
        "predict_time_ms": _cost(
            "Prediction time", "ms", "time", "The time to classify 1,000 rows."
        ),
        "size_kb": _cost("Model size", "kB", "size", "The size of the pickled pipeline."),
    }
    return _measured("tabular", properties, {"seed": "tells repeats apart"})


def _cars() -> Results:
    from vega_datasets import local_data

    # From the raw file, since that package's own reader uses a deprecated option of pandas.
    frame = pd.DataFrame(json.loads(local_data.cars.raw()))
    frame["Year"] = frame["Year"].str[:4].astype(int)
    schema = Schema(
        method=("Name",),
        properties={
            "Horsepower": _quality("Power", "hp", "power", "The engine's output."),
            "Acceleration": _quality(
                "Acceleration", "s", "speed", "The time from 0 to 60 mph.", "lower"
            ),
            "Miles_per_Gallon": _cost(
                "Fuel economy", "mpg", "carbon", "The miles driven on a gallon of fuel.", "higher"
            ),
            "Weight_in_lbs": _cost("Weight", "lb", "resource", "The weight of the car."),
        },
        ignored=dict.fromkeys(["Year", "Origin", "Cylinders", "Displacement"], "a setting"),
    )
    return Results(frame, _schema=schema)


LOADERS = {"imagenet_cpu": _imagenet_cpu, "tabular": _tabular, "cars": _cars}
