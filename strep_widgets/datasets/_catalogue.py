"""The example data by name."""

from ..core.errors import StrepError, unknown
from ..reading import Results
from . import _examples, _paper


def available() -> list[str]:
    """The names that `load` takes: the three that need no network, then the paper's four."""
    return [*_examples.LOADERS, *_paper.FOLDERS]


def load(name: str, *, as_published: bool = False) -> Results:
    """Example data, ready for `score` and the explorer.

    `"imagenet_cpu"`, `"tabular"` and `"cars"` are installed with the package. `"imagenet_eff"`,
    `"robustbench"`, `"forecasting"` and `"papers_with_code"` are the paper's databases: they are
    downloaded once and cached, or read from the folder that the variable `STREP_DATA` names.

    Args:
        name: One of `available()`.
        as_published: Score the paper's databases on its ratio scale, and leave their wrong units
            and directions uncorrected.

    Raises:
        StrepError: If the name is unknown, or a file cannot be had or fails its checksum.
    """
    if not isinstance(name, str) or name not in available():
        raise unknown("example data", name, available())
    if not isinstance(as_published, bool):
        raise StrepError(f"as_published is True or False, not {as_published!r}.")
    if name in _examples.LOADERS:
        return _examples.LOADERS[name]()
    return _paper.load(name, as_published)
