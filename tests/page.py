"""A stand-in for the page, which speaks to a widget's wire as `js/src/wire/` does."""

import json
import struct

import pandas as pd
from ipywidgets.embed import dependency_state


class Page:
    def __init__(self, widget):
        self.wire, self.heard, self._number = widget._wire, [], 0
        self.wire.send = lambda message, buffers: self.heard.append((message, buffers))
        self.look()
        self.ask(ask="hello")

    def look(self):
        """Take in the table that the kernel has now. Until then, changes are for the old one."""
        self.revision = self.wire.catalog.get("revision")

    def ask(self, **question):
        self.wire._receive(question, [])

    def request(self, **what):
        self._number += 1
        self.ask(page="a", number=self._number, revision=self.revision, **what)
        assert self.wire.received == {"a": self._number}

    def change(self, **patch):
        self.request(patch=patch)

    def edit(self, column, **how):
        self.request(edit={"column": column, **how})

    def last(self, kind):
        message, buffers = next(one for one in reversed(self.heard) if one[0]["kind"] == kind)
        json.dumps(message, allow_nan=False)
        return message | ({"header": header_of(buffers[0])} if buffers else {})


def header_of(packed):
    return json.loads(packed[4 : 4 + struct.unpack_from("<I", packed)[0]])


def saved_state(widget):
    """All that a notebook stores of a widget and its outputs, but for the code."""
    state = dependency_state(widget)
    wire = widget._wire
    parts = [json.dumps([entry["state"] for entry in state.values()]), str(widget._outputs())]
    parts.append(json.dumps(wire.get_state(["catalog", "settings", "cuts", "received"])))
    return "".join(parts).encode() + wire.blocks + wire.attributes


def sweep():
    """Six runs with two settings and two columns that nobody should see."""
    return pd.DataFrame(
        {
            "model": ["ash", "beech", "cherry", "dogwood", "ebony", "fig"],
            "accuracy": [0.62, 0.71, 0.83, 0.86, 0.91, 0.55],
            "latency_ms": [1.5, 2.5, 6.0, 11.0, 42.0, 9.0],
            "depth": [2, 4, 4, 8, 16, 2],
            "optimizer": ["sgd", "adam", "adam", float("nan"), "lion", "sgd"],
            "owner_mail": [f"person{i}@example.org" for i in range(6)],
            "api_token": [f"made-up-token-{i}" for i in range(6)],
        }
    )
