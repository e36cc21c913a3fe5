"""Chromium with next to nothing attached. Playwright watches every request, which slows a page's load."""

import contextlib
import itertools
import json
import os
import subprocess
import time
import urllib.request

from websocket import create_connection

from tests.browser.harness import CHROMIUM_ARGS

QUIET = ["--headless", "--no-first-run", "--disable-background-networking", "--disable-component-update"]
TIMEOUT_SECONDS = 180


class Chromium:
    def __init__(self, port):
        self._port = port
        self.version = json.loads(self._ask("version"))["Browser"]

    def _ask(self, path):
        request = urllib.request.Request(f"http://127.0.0.1:{self._port}/json/{path}", method="PUT")
        return urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request).read()

    @contextlib.contextmanager
    def tab(self, url, script):
        """Opens `url` in a new tab, with `script` run first. Gives a function that awaits an expression."""
        target = json.loads(self._ask("new"))
        socket = create_connection(target["webSocketDebuggerUrl"], TIMEOUT_SECONDS, suppress_origin=True)
        numbers = itertools.count()

        def send(method, **params):
            number = next(numbers)
            socket.send(json.dumps({"id": number, "method": method, "params": params}))
            while (message := json.loads(socket.recv())).get("id") != number:
                pass
            return message["result"]

        def evaluate(expression):
            reply = send("Runtime.evaluate", expression=expression, awaitPromise=True, returnByValue=True)
            assert "exceptionDetails" not in reply, reply
            return reply["result"].get("value")

        try:
            send("Page.enable")
            send("Page.addScriptToEvaluateOnNewDocument", source=script)
            evaluate("new Promise((resolve) => setTimeout(resolve, 1000))")  # Let the new tab settle.
            send("Page.navigate", url=url)
            yield evaluate
        finally:
            socket.close()
            self._ask(f"close/{target['id']}")


@contextlib.contextmanager
def launch(program, profile):
    as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    own = [
        f"--user-data-dir={profile}",
        "--remote-debugging-port=0",
        "--window-size=1024,768",
        "--lang=en-GB",
    ]
    command = [program, *QUIET, *CHROMIUM_ARGS, *as_root, *own, "about:blank"]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        try:
            port_file = profile / "DevToolsActivePort"
            while not (port_file.exists() and port_file.read_text()):
                assert process.poll() is None, "Chromium did not start."
                time.sleep(0.1)
            yield Chromium(port_file.read_text().split()[0])
        finally:
            process.terminate()
