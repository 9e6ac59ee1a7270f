"""Downloads, against a loopback server that publishes a small made-up database."""

import hashlib
import json
import pickle
import socket
import threading
import warnings
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pandas as pd
import pooch
import pytest

from strep_widgets import StrepError, StrepWarning, datasets, score
from strep_widgets.datasets import _download

PICKLE = "robustbench/database.pkl"


def made_up_files():
    frame = pd.DataFrame({"model": ["a", "b"], "dataset": "d", "task": "t", "environment": "e"})
    frame = frame.assign(clean_acc=[90.0, 90.0], corruptions_mce=[40.0, 80.0])
    stated = {"unit": "percent", "group": "Performance", "weight": 1, "maximize": True}
    meta = {name: {"name": name, **stated} for name in ("clean_acc", "corruptions_mce")}
    content = {
        "database.pkl": pickle.dumps(frame),
        "meta_properties.json": json.dumps(meta).encode(),
    }
    return {f"{d}/{n}": c for d in ("robustbench", "paperswithcode") for n, c in content.items()}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        name = self.path.lstrip("/")
        self.server.asked.append(name)
        if name not in self.server.files:
            self.send_error(404)
            return
        if self.server.stalls:
            self.server.stalls -= 1
            self.rfile.read()  # until the client gives up
            return
        content = self.server.files[name]
        self.send_response(200)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content[:50] if name in self.server.cut_off else content)

    def log_message(self, *_):
        pass


class Trap:
    """A pickle that leaves a file behind if it is ever opened."""

    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return Path.touch, (self.path,)


@pytest.fixture(autouse=True)
def server(tmp_path, monkeypatch):
    server = HTTPServer(("127.0.0.1", 0), Handler)
    server.files, server.asked, server.cut_off = made_up_files(), [], set()
    server.stalls = 0
    monkeypatch.setattr("time.sleep", lambda _: None)  # pooch waits between tries
    sums = tmp_path / "SHA256SUMS"
    sums.write_text(
        "".join(f"{hashlib.sha256(c).hexdigest()}  {n}\n" for n, c in server.files.items())
    )
    monkeypatch.setattr(_download, "CHECKSUMS", sums)
    monkeypatch.setattr(_download, "URL", f"http://127.0.0.1:{server.server_port}")
    monkeypatch.setattr(pooch, "os_cache", lambda _: tmp_path / "cache")
    monkeypatch.delenv("STREP_DATA", raising=False)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    thread = threading.Thread(target=server.serve_forever, args=(0.01,))
    thread.start()
    yield server
    server.shutdown()
    thread.join()
    server.server_close()


@pytest.fixture
def unplug(monkeypatch):
    """Call it to point the downloads at a port of ours on which nothing listens."""
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{closed.getsockname()[1]}"
        yield lambda: monkeypatch.setattr(_download, "URL", url)


@pytest.fixture
def checkout(tmp_path, server):
    for name, content in server.files.items():
        path = tmp_path / "checkout" / "databases" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    return tmp_path / "checkout"


def cached(tmp_path):
    return sorted(path for path in (tmp_path / "cache").rglob("*") if path.is_file())


def test_a_database_is_downloaded_once_and_then_needs_no_network(server, unplug):
    assert datasets.load("robustbench").frame["model"].tolist() == ["a", "b"]
    assert server.asked == [PICKLE, "robustbench/meta_properties.json"]
    unplug()
    assert datasets.load("robustbench").frame["model"].tolist() == ["a", "b"]


def test_a_corrupt_download_is_neither_opened_nor_kept(server, tmp_path):
    server.files[PICKLE] = pickle.dumps(Trap(tmp_path / "opened"))
    with pytest.raises(StrepError, match="checksum differs"):
        datasets.load("robustbench")
    assert not (tmp_path / "opened").exists()
    assert cached(tmp_path) == []


def test_a_cut_off_download_is_not_kept_and_the_next_try_works(server, tmp_path):
    server.cut_off.add(PICKLE)
    with pytest.raises(StrepError, match=r"broke off|checksum differs"):
        datasets.load("robustbench")
    assert cached(tmp_path) == []
    server.cut_off.clear()
    assert len(datasets.load("robustbench").frame) == 2


def test_a_silent_server_is_tried_again_and_then_given_up(server, monkeypatch):
    monkeypatch.setattr(_download, "TIMEOUT", 0.3)
    server.stalls = 3
    with pytest.raises(StrepError, match="stalled"):
        datasets.load("robustbench")
    server.stalls = 1
    assert len(datasets.load("robustbench").frame) == 2
    assert server.asked.count(PICKLE) == 5


def test_a_missing_file_is_named(server):
    del server.files["robustbench/meta_properties.json"]
    with pytest.raises(StrepError, match=r"meta_properties\.json: the server answered 404"):
        datasets.load("robustbench")


def test_without_a_network_the_error_names_the_ways_out(unplug):
    unplug()
    with pytest.raises(StrepError, match=r"connection failed.*STREP_DATA.*imagenet_cpu"):
        datasets.load("robustbench")


def test_a_spoilt_cache_is_fetched_again_unopened(server, tmp_path):
    datasets.load("robustbench")
    cached(tmp_path)[0].write_bytes(pickle.dumps(Trap(tmp_path / "opened")))
    assert len(datasets.load("robustbench").frame) == 2
    assert server.asked.count(PICKLE) == 2
    assert not (tmp_path / "opened").exists()


def test_a_cache_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "cache").write_text("a file, where a folder should be")
    with pytest.raises(StrepError, match="Cannot write to the cache"):
        datasets.load("robustbench")


@pytest.mark.parametrize("inside", ["", "databases"])
def test_strep_data_replaces_the_download(server, checkout, monkeypatch, inside):
    monkeypatch.setenv("STREP_DATA", str(checkout / inside))
    assert len(datasets.load("robustbench").frame) == 2
    assert server.asked == []


def test_strep_data_is_checked_too(checkout, monkeypatch, tmp_path):
    (checkout / "databases" / PICKLE).write_bytes(pickle.dumps(Trap(tmp_path / "opened")))
    monkeypatch.setenv("STREP_DATA", str(checkout))
    with pytest.raises(StrepError, match="checksum differs"):
        datasets.load("robustbench")
    assert not (tmp_path / "opened").exists()


def test_files_without_a_checksum_are_not_read(checkout, monkeypatch):
    (checkout / "databases/robustbench/database.csv").write_text("model,clean_acc\nother,1\n")
    monkeypatch.setenv("STREP_DATA", str(checkout))
    assert datasets.load("robustbench").frame["model"].tolist() == ["a", "b"]


def test_a_wrong_strep_data_is_an_error_and_not_a_download(server, monkeypatch, tmp_path):
    monkeypatch.setenv("STREP_DATA", str(tmp_path / "nowhere"))
    with pytest.raises(StrepError, match=r"STREP_DATA is .*nowhere"):
        datasets.load("robustbench")
    assert server.asked == []


def test_a_reversed_direction_is_corrected_unless_as_published():
    with warnings.catch_warnings():
        warnings.simplefilter("error", StrepWarning)
        corrected = datasets.load("robustbench")
    assert score(corrected).table["rank"].tolist() == [1, 2]
    assert not [n for n in score(corrected).notices if "corruptions_mce" in n.message]
    assert score(datasets.load("robustbench", as_published=True)).table["rank"].tolist() == [2, 1]


@pytest.mark.parametrize("as_published", [False, True])
def test_the_lost_decimal_points_are_warned_of_on_loading_and_in_the_notices(as_published):
    with pytest.warns(StrepWarning, match="decimal points"):
        results = datasets.load("papers_with_code", as_published=as_published)
    assert any("decimal points" in notice.message for notice in score(results).notices)
