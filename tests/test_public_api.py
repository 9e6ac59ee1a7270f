"""The public names and their signatures are a promise: `public_api.txt` may only grow."""

import dataclasses
import inspect
import re
from pathlib import Path

import strep_widgets

HERE = Path(__file__).parent
MADE_FOR_YOU = {"Results", "Scores", "StrepError", "StrepWarning"}


def signature(function):
    parameters = inspect.signature(function).parameters.values()
    bare = [p.replace(annotation=p.empty) for p in parameters if p.name != "self"]
    return str(inspect.Signature(bare))


def members(kind):
    own = [base for base in kind.__mro__ if base.__module__.startswith("strep_widgets")]
    names = {name for base in own for name in vars(base)}
    if dataclasses.is_dataclass(kind):
        names |= {field.name for field in dataclasses.fields(kind)}
    return sorted(name for name in names if not name.startswith("_"))


def surface(module=strep_widgets, prefix=""):
    for name in module.__all__:
        value = getattr(module, name)
        if inspect.ismodule(value):
            yield from surface(value, f"{name}.")
        elif inspect.isclass(value):
            yield name if name in MADE_FOR_YOU else name + signature(value.__init__)
            for member in members(value):
                own = getattr(value, member, None)
                yield f"{name}.{member}{signature(own) if inspect.isfunction(own) else ''}"
        else:
            yield f"{prefix}{name}{signature(value)}"


def test_the_names_and_signatures_are_as_promised():
    assert list(surface()) == (HERE / "public_api.txt").read_text().splitlines()


def test_the_public_modules_show_nothing_else():
    for name in ("analysis", "charts", "datasets", "export", "measure"):
        module = getattr(strep_widgets, name)
        assert [own for own in dir(module) if not own.startswith("_")] == module.__all__


def test_the_manual_names_each_of_them():
    words = set(re.findall(r"\w+", (HERE.parent / "docs" / "api.md").read_text("utf-8")))
    names = {line.partition("(")[0].rpartition(".")[2] for line in surface()}
    assert names - words == set()


def test_the_package_is_marked_as_typed():
    assert Path(strep_widgets.__file__).with_name("py.typed").exists()
