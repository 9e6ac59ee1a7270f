"""The paper's files, from a local folder or the authors' repository, checked byte for byte.

The repository has no licence, so its files are not shipped.
"""

import hashlib
import os
from pathlib import Path

from ..core.errors import StrepError

COMMIT = "3e8c99bf690768e9ce16e5f6de7a736a2b9f459d"
URL = f"https://raw.githubusercontent.com/raphischer/strep/{COMMIT}/databases"
CHECKSUMS = Path(__file__).parent / "data" / "SHA256SUMS"
RETRIES = 2
TIMEOUT = 30
"""Seconds of silence after which a try is given up."""
_OWN_COPY = (
    f"set STREP_DATA to a checkout of https://github.com/raphischer/strep at commit {COMMIT[:12]}"
)


def fetch(folder: str) -> dict[str, bytes]:
    """The content of each file of one database, by name. Every byte has passed its checksum."""
    local = os.environ.get("STREP_DATA")
    files = {}
    for line in CHECKSUMS.read_text(encoding="utf-8").splitlines():
        checksum, name = line.split()
        if name.startswith(f"{folder}/"):
            path = _local(Path(local).expanduser(), name) if local else _download(name, checksum)
            files[path.name] = _verified(path, checksum)
    return files


def _local(root: Path, name: str) -> Path:
    for path in (root / name, root / "databases" / name):
        if os.path.isfile(path):  # noqa: PTH113  (Path.is_file raises in an unreadable folder)
            return path
    raise StrepError(
        f"STREP_DATA is {str(root)!r}, which holds neither {name} nor databases/{name}. "
        f"Unset it to download the file, or {_OWN_COPY}."
    )


def _verified(path: Path, checksum: str) -> bytes:
    try:
        content = path.read_bytes()
    except OSError as error:
        raise StrepError(
            f"Cannot read {str(path)!r}: {error.strerror}. Make it readable, or {_OWN_COPY}."
        ) from error
    if hashlib.sha256(content).hexdigest() != checksum:
        raise StrepError(
            f"{str(path)!r} is not the published file: its checksum differs, so it was not "
            f"opened. Replace it, or {_OWN_COPY}. To read a database of your own, use read_results."
        )
    return content


def _download(name: str, checksum: str) -> Path:
    """The file in the cache. Pooch fetches it if it is absent or spoilt, and keeps no bad copy."""
    import pooch
    import requests

    folder, url = Path(pooch.os_cache("strep-widgets")) / COMMIT[:12], f"{URL}/{name}"
    target = folder / name
    cache = pooch.Pooch(folder, f"{URL}/", {name: f"sha256:{checksum}"}, retry_if_failed=RETRIES)
    try:
        cache.fetch(name, downloader=pooch.HTTPDownloader(timeout=TIMEOUT))
    except requests.HTTPError as error:
        status = "an error" if error.response is None else error.response.status_code
        raise StrepError(
            f"Cannot download {url}: the server answered {status}. Try later, or {_OWN_COPY}."
        ) from error
    except requests.RequestException as error:
        raise StrepError(
            f"Cannot download {url}: the connection failed, stalled or broke off. Check the "
            f"network, or {_OWN_COPY}. 'imagenet_cpu', 'tabular' and 'cars' need no network."
        ) from error
    except ValueError as error:
        raise StrepError(
            f"The download of {url} is not the published file: its checksum differs, so it was "
            f"discarded unopened. Try again, or {_OWN_COPY}."
        ) from error
    except OSError as error:
        raise StrepError(
            f"Cannot write to the cache {str(target.parent)!r}: {error.strerror or error}. Make "
            f"it writable, or {_OWN_COPY}."
        ) from error
    return target
