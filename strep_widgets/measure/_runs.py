"""`Runs`: a list of measured runs, in memory or in a file that only ever grows."""

import os
import uuid
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from ..core.errors import StrepError, counted
from ..core.notices import Notice, warn
from ..core.schema import NO_MATHJAX
from ..files import PathLike, as_path
from ..reading.formats.runs import frame_of, table_of
from ..reading.formats.runs_file import Record, line_of, records_in
from ..reading.results import Results, results_of
from ._energy import EnergyMeter
from ._run import Run
from ._values import reason_of


class Runs:
    """Measured runs, which `score` and the explorer take as `data`.

    Args:
        path: A file that gets a line for each finished run. An existing one is continued, and
            several processes or machines may add to it.
        energy: Measure each phase's energy too, with CodeCarbon.
    """

    def __init__(self, path: PathLike | None = None, *, energy: bool = False) -> None:
        if not isinstance(energy, bool):
            raise StrepError(f"energy is True or False, not {energy!r}.")
        self._path = None if path is None else as_path(path).absolute()
        self._in_memory: list[Record] = []
        self._meter = EnergyMeter() if energy else None
        if self._path:
            _append(self._path, b"")  # so that a bad path fails before anything is measured
            warn(self._read()[1])

    @contextmanager
    def record(self, method: str, **settings: Any) -> Iterator[Run]:
        """One run, as in `with runs.record("resnet50", seed=0, lr=0.1) as run:`.

        `dataset`, `task`, `seed` and `fold` have their usual roles, `environment` replaces the
        machine's name, and other settings are attributes. An exception passes through, and the
        run is kept as failed.
        """
        run, reason = Run(method, settings, self._meter), None
        try:
            yield run
        except BaseException as error:
            reason = reason_of(error)
            raise
        finally:
            self._keep(run._close(reason))

    @property
    def frame(self) -> pd.DataFrame:
        """A row per run: `method`, the settings, `environment`, `status` and the measurements."""
        return frame_of(self._read()[0])

    def _keep(self, *records: Record) -> None:
        """What a full disk refuses stays in memory, and is written with the next run."""
        self._in_memory += (replace(record, id=uuid.uuid4().hex) for record in records)
        while self._path and self._in_memory:
            _append(self._path, line_of(self._in_memory[0]))
            del self._in_memory[0]

    def _read(self) -> tuple[list[Record], tuple[Notice, ...]]:
        if not self._path:
            return list(self._in_memory), ()
        try:
            records, notices = records_in(self._path.read_bytes(), self._path.name)
        except OSError as error:
            raise StrepError(
                f"Cannot read the runs in {str(self._path)!r}: {error.strerror}. Put the file "
                "back, or start anew with measure.Runs(path)."
            ) from error
        written = {record.id for record in records}
        return [*records, *(one for one in self._in_memory if one.id not in written)], notices

    def _strep_results_(self) -> Results:
        return results_of(table_of(*self._read()), private=True)

    def __len__(self) -> int:
        return len(self._read()[0])

    def __repr__(self) -> str:
        frame = self.frame
        return f"{counted(len(frame), 'run')}\n{frame!r}" if len(frame) else "No runs yet"

    def _repr_html_(self) -> str:
        frame = self.frame
        table = frame.to_html(max_rows=12, classes=NO_MATHJAX)
        return f"<p>{counted(len(frame), 'run')}</p>{table}"


def about_failures(reasons: Mapping[str, str]) -> Iterator[Notice]:
    for name, why in reasons.items():
        yield Notice("failed", f"{name!r} failed, and is kept as a failed run. {why}", warns=True)


def _append(path: Path, line: bytes) -> None:
    """In one write to a file opened for appending, so that two processes' lines never mix."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a+b", buffering=0) as file:
            if line and file.seek(0, os.SEEK_END):
                file.seek(-1, os.SEEK_END)
                line = line if file.read(1) == b"\n" else b"\n" + line  # after a torn line
            if file.write(line) != len(line):
                raise OSError(0, "only part of a line fitted")
            os.fsync(file.fileno())
    except OSError as error:
        raise StrepError(
            f"Cannot write the runs to {str(path)!r}: {error.strerror}. Choose another file name "
            "or folder."
        ) from error
