"""Notebook servers on loopback, and pages that can reach nothing else."""

import json
import os
import socket
import subprocess
import sys
import time
import urllib.request
import uuid
from contextlib import contextmanager
from urllib.parse import urlsplit

import nbformat

JUPYTER = ["--no-browser", "--allow-root", "--IdentityProvider.token=", "--ip=127.0.0.1"]
JUPYTER += ["--ServerApp.disable_check_xsrf=True", "--expose-app-in-browser"]
COMMANDS = {
    "lab": ["jupyterlab", *JUPYTER, "--LabApp.news_url=None"],
    "notebook": ["notebook", *JUPYTER],
    "voila": ["voila", "--no-browser", "--Voila.ip=127.0.0.1"],
    "marimo": ["marimo", "run", "app.py", "--headless", "--no-token", "--host=127.0.0.1"],
}
SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "notebook-extension/tracker": {"windowingMode": "none"},
    "docmanager-extension/plugin": {"autosave": False},
}
_direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class Server:
    def __init__(self, url, folder):
        self.url, self.folder = url, folder

    def request(self, path, method="GET"):
        with _direct.open(urllib.request.Request(self.url + path, method=method)) as response:
            return response.read()

    def notebook(self, *cells):
        name = f"{uuid.uuid4().hex[:8]}.ipynb"
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        made = [nbformat.v4.new_code_cell(cell) for cell in cells]
        nbformat.write(nbformat.v4.new_notebook(cells=made, metadata=kernel), self.folder / name)
        return name

    def end_kernels(self):
        for session in json.loads(self.request("/api/sessions")):
            self.request(f"/api/sessions/{session['id']}", "DELETE")


@contextmanager
def serving(host, folder):
    """One host's server, with settings of its own so that the user's play no part."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    home = folder / ".home"
    for name, settings in SETTINGS.items():
        path = home / "JUPYTERLAB_SETTINGS_DIR" / "@jupyterlab" / f"{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(settings))
    own = ["JUPYTERLAB_SETTINGS_DIR", "JUPYTERLAB_WORKSPACES_DIR", "IPYTHONDIR", "XDG_CONFIG_HOME"]
    own += ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR"]
    environment = os.environ | {name: str(home / name) for name in own}
    command = [sys.executable, "-m", *COMMANDS[host], f"--port={port}"]
    log = home / "server.log"
    with log.open("w") as output:
        process = subprocess.Popen(
            command, cwd=folder, env=environment, stdout=output, stderr=subprocess.STDOUT
        )
    try:
        server = Server(f"http://127.0.0.1:{port}", folder)
        for _ in range(600):
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            assert process.poll() is None, log.read_text()
            time.sleep(0.1)
        yield server
    finally:
        process.terminate()
        try:
            process.wait(20)
        except subprocess.TimeoutExpired:
            process.kill()


def offline_page(browser, width=1100, height=1000, **options):
    """A page whose `faults` gathers console errors and every request that would leave loopback."""
    context = browser.new_context(viewport={"width": width, "height": height}, **options)
    page = context.new_page()
    page.set_default_timeout(40_000)
    page.faults = []

    def refuse(route):
        page.faults.append(f"request to {route.request.url}")
        route.abort()

    def heard(message):
        ours = message.location["url"].startswith("blob:")
        if message.type == "error" or (ours and message.type == "warning"):
            page.faults.append(f"{message.text} ({message.location['url']})")

    def leaves(url):
        return url.startswith("http") and urlsplit(url).hostname != "127.0.0.1"

    context.route(leaves, refuse)
    page.on("console", heard)
    page.on("pageerror", lambda error: page.faults.append(str(error)))
    return page


class Notebook:
    """A notebook that is open in JupyterLab or Notebook 7."""

    _PANEL = "window.jupyterapp?.shell.currentWidget"

    def __init__(self, page, server, *cells, host="lab"):
        self.page, self.name = page, server.notebook(*cells)
        self.path = server.folder / self.name
        place = f"lab/workspaces/{self.name[:8]}/tree" if host == "lab" else "notebooks"
        page.goto(f"{server.url}/{place}/{self.name}")
        self.wait_for_kernel()
        if host == "lab":
            page.evaluate("jupyterapp.shell.collapseLeft()")

    def wait_for_kernel(self):
        kernel = f"{self._PANEL}?.sessionContext?.session?.kernel"
        self.page.wait_for_function(f"{kernel}?.connectionStatus === 'connected'")
        self.page.evaluate(f"{kernel}.info")

    def command(self, name, **arguments):
        run = "async ([name, given]) => { await jupyterapp.commands.execute(name, given); }"
        self.page.evaluate(run, [name, arguments])

    def activate(self, cell):
        self.page.evaluate(f"cell => {{ ({self._PANEL}).content.activeCellIndex = cell; }}", cell)

    def run(self, *cells):
        for cell in cells:
            self.activate(cell)
            self.command("notebook:run-cell")

    def output(self, cell):
        return self.page.locator(".jp-Notebook .jp-Cell").nth(cell).locator(".jp-OutputArea")

    def start(self, code):
        """Have the kernel run `code`, without waiting for it."""
        kernel = f"{self._PANEL}.sessionContext.session.kernel"
        self.page.evaluate(f"code => {{ {kernel}.requestExecute({{ code }}); }}", code)

    def python(self, expression, code=""):
        """Run `code` in the kernel, and return the value of `expression` through JSON."""
        ask = f"""async ([code, value]) => {{
            const {{ kernel }} = {self._PANEL}.sessionContext.session;
            const request = {{ code, store_history: false, user_expressions: {{ value }} }};
            return (await kernel.requestExecute(request).done).content;
        }}"""
        shown = f"__import__('IPython').display.JSON([{expression}])"
        reply = self.page.evaluate(ask, [code, shown])
        answer = reply["user_expressions"]["value"] if reply["status"] == "ok" else reply
        assert answer["status"] == "ok", f"{answer['ename']}: {answer['evalue']}"
        return answer["data"]["application/json"][0]

    def until(self, expression, wanted):
        """Wait for the kernel to have heard from the page."""
        for _ in range(100):
            if (found := self.python(expression)) == wanted:
                return
            self.page.wait_for_timeout(100)
        raise AssertionError(f"{expression} is {found!r}, not {wanted!r}")
