"""Measure the `imagenet_cpu` example: latency and memory of torchvision classifiers.

Needs Linux, an idle machine and `pip install torch torchvision onnx onnxruntime`.
Each measurement runs in a process of its own, so that one model's memory is not another's.
"""

import json
import multiprocessing
import tempfile
from collections.abc import Callable
from typing import Any

import pandas as pd
from provenance import save

from strep_widgets import measure

MODELS = """
    alexnet squeezenet1_0 squeezenet1_1 vgg11 vgg16 googlenet inception_v3
    resnet18 resnet34 resnet50 resnet101 resnet152 resnext50_32x4d wide_resnet50_2
    densenet121 densenet169 densenet201 mobilenet_v2 mobilenet_v3_small mobilenet_v3_large
    mnasnet0_5 mnasnet1_0 shufflenet_v2_x0_5 shufflenet_v2_x1_0 shufflenet_v2_x2_0
    regnet_x_400mf regnet_y_400mf regnet_y_800mf regnet_y_1_6gf regnet_y_3_2gf
    efficientnet_b0 efficientnet_b1 efficientnet_b2 efficientnet_b3 efficientnet_v2_s
    convnext_tiny convnext_small swin_t vit_b_32 vit_b_16
""".split()  # noqa: SIM905
METHOD = (
    "One image at the model's own input size, float32. latency_ms and latency_ms_std are the "
    "median and spread of strep_widgets.measure's latency. Memory is that of a phase which "
    "builds the model and runs one pass. "
    "The timed networks have random weights, which cost the same arithmetic as trained ones. "
    "Accuracy, parameters and GFLOPs are not measured here: they are torchvision's published "
    "figures for each model's default weights on the ImageNet-1K validation set."
)


def costs_of(prepare: Callable[[], Callable[[], object]]) -> dict[str, Any]:
    runs = measure.Runs()
    with runs.record("model") as run:
        with run.phase("load"):
            infer = prepare()
            infer()
        run.latency(infer, seconds=3)
    found = runs.frame.iloc[0]
    return {
        "latency_ms": round(1000 * found["latency"], 2),
        "latency_ms_std": round(1000 * found["latency_std"], 2),
        "memory_mb": round(found["load_memory"] / 1e6, 1),
        "hardware": found["environment"],
    }


def build(name: str) -> Any:
    from torchvision.models import get_model

    plain = {"aux_logits": False, "init_weights": False}
    return get_model(name, **(plain if name in ("googlenet", "inception_v3") else {})).eval()


def in_pytorch(name: str, size: int, threads: int) -> dict[str, Any]:
    import torch
    import torchvision  # noqa: F401  (loaded first, so that it is not counted as the model)

    torch.set_num_threads(threads)
    torch.set_flush_denormal(True)  # random weights can fade into slow denormal numbers
    torch.set_grad_enabled(False)

    def prepare() -> Callable[[], object]:
        model, image = build(name), torch.rand(1, 3, size, size)
        return lambda: model(image)

    return costs_of(prepare)


def in_onnx_runtime(path: str, size: int) -> dict[str, Any]:
    import numpy as np
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.add_session_config_entry("session.set_denormal_as_zero", "1")

    def prepare() -> Callable[[], object]:
        session = onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
        image = np.random.default_rng(0).random((1, 3, size, size), dtype=np.float32)
        return lambda: session.run(None, {"image": image})

    return costs_of(prepare)


def alone(job: Callable[..., dict[str, Any]], *arguments: object) -> dict[str, Any]:
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(job, arguments)


def evaluations(name: str) -> list[dict[str, object]]:
    import torch
    from torchvision.models import get_model_weights

    weights = get_model_weights(name).DEFAULT
    size = weights.transforms().crop_size[0]
    accuracy = weights.meta["_metrics"]["ImageNet-1K"]
    published = {
        "top1_accuracy": accuracy["acc@1"],
        "top5_accuracy": accuracy["acc@5"],
        "parameters": weights.meta["num_params"],
        "gflops": weights.meta["_ops"],
    }
    with tempfile.TemporaryDirectory() as folder:
        path = f"{folder}/model.onnx"
        image = torch.rand(1, 3, size, size)
        torch.onnx.export(build(name), (image,), path, input_names=["image"], dynamo=False)
        measured = {
            "PyTorch, 1 thread": alone(in_pytorch, name, size, 1),
            "PyTorch, 2 threads": alone(in_pytorch, name, size, 2),
            "ONNX Runtime, 1 thread": alone(in_onnx_runtime, path, size),
        }
    setting = {"model": name, "dataset": "ImageNet-1K", "task": "inference"}
    about = {
        "image_size": size,
        "checkpoint": weights.name,
        "url": f"https://pytorch.org/vision/stable/models/generated/torchvision.models.{name}.html",
    }
    return [
        {**setting, "environment": environment, **published, **costs, **about}
        for environment, costs in measured.items()
    ]


def main() -> None:
    rows = []
    for name in MODELS:
        rows += evaluations(name)
        print(json.dumps(rows[-3:]), flush=True)
    table = pd.DataFrame(rows)
    hardware = table.pop("hardware")[0]
    save("imagenet_cpu", table, hardware, METHOD, ["torch", "torchvision", "onnx", "onnxruntime"])


if __name__ == "__main__":
    main()
