"""Writing files so that a failure never leaves half of one, nor spoils the one that was there."""

import os
import shutil
import uuid
from pathlib import Path

from .core.errors import StrepError

PathLike = str | os.PathLike[str]


def as_path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike) or not str(path):
        raise StrepError(f"{path!r} is not a path. Give a file name as text or a pathlib.Path.")
    # Unlike Path.expanduser, this leaves the home of an unknown user as it is.
    return Path(os.path.expanduser(path))  # noqa: PTH111


def write_atomically(path: PathLike, content: str | bytes) -> Path:
    """Write beside the target, then move into place. Text is UTF-8, line ends untouched."""
    target = as_path(path)
    data = content.encode("utf-8", "replace") if isinstance(content, str) else content
    real = target.resolve()  # so that a symbolic link stays one
    draft = real.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        real.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if real.is_file():
            shutil.copymode(real, draft)
        draft.replace(real)
    except OSError as error:
        raise StrepError(
            f"Cannot write {str(target)!r}: {error.strerror}. Choose another file name or folder."
        ) from error
    finally:
        if draft.exists():
            draft.unlink()
    return target
