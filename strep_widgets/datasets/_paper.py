"""The paper's four databases, and the corrections to what their metadata states."""

import tempfile
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..core.notices import Notice, warn
from ..reading import Results, read_results
from ._download import fetch

FOLDERS = {
    "imagenet_eff": "imagenet_classification",
    "robustbench": "robustbench",
    "forecasting": "dnn_forecasting",
    "papers_with_code": "paperswithcode",
}
_CAVEATS = {
    "papers_with_code": (
        "This database lost nearly all of its decimal points, so its values and scores say "
        "nothing about the methods."
    )
}
_REVERSED_COSTS_AND_ERRORS = """
    gflops params_(m) hardware_burden operations_per_network_pass text_to_video_mean_rank
    image_to_text_medr levenshtein hausdorff_distance_(mm) lpips_(object) lpips_(square)
    mate mase maoe mave maae minade_10 minfde_1 missratetopk_2_5 missratetopk_2_10 offroadrate
    rerr terr
"""
_REVERSED_MERITS = "psnr_(srgb) ap_medium macro_auc pesq_wb clipscore modularity"
_CORRECTIONS: dict[str, dict[str, dict[str, Any]]] = {
    "imagenet_eff": {
        "top-1_val": {"unit": "fraction"},
        "top-5_val": {"unit": "fraction"},
        "parameters": {"unit": "millions"},
        "flops": {"unit": "GFLOP"},
        "fsize": {"unit": "MB"},
        # As stated, eight A100s would draw half a watt, and train ResNet50 in 22 seconds.
        "running_time": {"unit": "ms"},
        "train_running_time": {"unit": "h"},
        "train_power_draw": {"unit": "kWh"},
    },
    "robustbench": {
        name: {"better": "lower"} for name in ("corruptions_mce", "corruptions_mce_3d")
    },
    "papers_with_code": {name: {"better": "lower"} for name in _REVERSED_COSTS_AND_ERRORS.split()}
    | {name: {"better": "higher"} for name in _REVERSED_MERITS.split()},
}


def load(name: str, as_published: bool) -> Results:
    # A private copy, so that what is unpickled is the very bytes that passed the checksum.
    with tempfile.TemporaryDirectory() as folder:
        for file, content in fetch(FOLDERS[name]).items():
            (Path(folder) / file).write_bytes(content)
        results = read_results(folder, allow_pickle=True)
    if name in _CORRECTIONS and not as_published:
        results = _corrected(results, _CORRECTIONS[name])
    if not as_published:
        defaults = {key: value for key, value in results.defaults.items() if key != "scale"}
        results = replace(results, defaults=defaults)
    if name in _CAVEATS:
        warn([Notice("caveat", _CAVEATS[name], warns=True)])
        results = replace(results, _caveat=_CAVEATS[name])
    return results


def _corrected(results: Results, corrections: dict[str, dict[str, Any]]) -> Results:
    stated = results._schema or results.schema
    properties = {
        column: replace(described, **corrections.get(str(column), {}))
        for column, described in stated.properties.items()
    }
    return replace(results, _schema=replace(stated, properties=properties))
