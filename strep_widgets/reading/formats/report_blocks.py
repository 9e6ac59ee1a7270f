"""The binary parts of a report, as `widgets/packing.py` writes them."""

import base64
import json
import struct
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...core.arrays import Floats, Ints


class Message:
    """A JSON header, then the arrays that it points to."""

    def __init__(self, encoded: str) -> None:
        content = base64.b64decode(encoded)
        (length,) = struct.unpack_from("<I", content)
        self.header: dict[str, Any] = json.loads(content[4 : 4 + length])
        self._arrays = memoryview(content)[4 + length :]

    def array(self, offset: int, dtype: str, count: int) -> NDArray[Any]:
        return np.frombuffer(self._arrays, dtype, count, offset)


class Blocks(Message):
    """Every comparison's rows, and the properties that are reported there."""

    def __init__(self, encoded: str) -> None:
        super().__init__(encoded)
        self.size = len(self.array(self.header["rows"], "<i4", self.header["size"]))
        self.comparison: Ints = np.zeros(self.size, dtype=np.intp)
        self._columns: dict[int, list[tuple[dict[str, Any], Ints]]] = {}
        for comparison in self.header["comparisons"]:
            places = self.array(comparison["places"], "<i4", comparison["size"])
            self.comparison[places] = comparison["id"]
            for column in comparison["columns"]:
                self._columns.setdefault(column["property"], []).append((column, places))

    def texts(self, key: str) -> NDArray[np.object_]:
        packed = self.header[key]
        return np.array(packed["names"], object).take(self.array(packed["codes"], "<i4", self.size))

    def numbers(self, place: int, key: str) -> Floats:
        """One property's "values" or "errors" in every row."""
        found = np.full(self.size, np.nan)
        for column, places in self._columns.get(place, ()):
            if column[key] is not None:
                found[places] = self.array(column[key], "<f8", len(places))
        return found
