"""Serving the site to a browser, and watching what the browser does with it."""

import contextlib
import functools
import gzip
import threading
from urllib.parse import urlsplit

from web.builder.server import SiteHandler, SiteServer
from web.builder.site import STORED_LAST

SUB_PATH = "/tables/roundcaller/"
# Chromium is told that this name is 127.0.0.1. Like an address on a LAN, it is not a secure context.
INSECURE_HOST = "referee.test"
START_TIMEOUT_MS = 120_000
POLL_MS = 20
IPAD = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 Version/16.4 Safari/605.1.15"

CHROMIUM_ARGS = [
    "--disable-gpu",
    "--disable-quic",
    f"--host-resolver-rules=MAP {INSECURE_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
UNUSED_FEATURES = [
    # Parts of the window that are web pages themselves, and are loaded even when headless.
    *("InitialWebUI", "PreloadTopChromeWebUI", "WebUIReloadButton"),
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup"),
    "SpareRendererForSitePerProcess",
    # This list replaces Playwright's, which has these to keep pages predictable and off the network.
    *("AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose", "PaintHolding"),
    *("HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable", "AvoidCorsURLLoaderRestartOnRedirect"),
    *("AimEnabled", "LensOverlay", "MediaRouter", "NetworkTimeServiceQuerying", "OptimizationHints"),
]
# These nearly halve what opening a window costs. Benchmarks go without them.
QUICK_ARGS = [
    f"--disable-features={','.join(UNUSED_FEATURES)}",
    # Optimising JavaScript, or any but Pyodide's hottest WebAssembly, takes longer than the tests gain.
    # With a debugger attached, lazy source positions have Pyodide's large script parsed once more.
    "--js-flags=--no-turbofan --no-maglev --wasm-tiering-budget=100000000 --no-enable-lazy-source-positions",
    # So a profile's next page finds the code that its last one compiled.
    "--process-per-site",
]
REPORT_VIOLATIONS = """addEventListener("securitypolicyviolation", (event) =>
  console.error(`Content-Security-Policy: ${event.violatedDirective} refused ${event.blockedURI}`))"""


class Host:
    """Serves a built site on loopback, under a sub-path. With no-store, the HTTP cache cannot pass for
    the service worker.

    `folder` may be changed to publish another release. `requests` lists the paths asked for.
    `faults` maps the end of a path to a function that answers in the server's place, given the handler.
    """

    def __init__(self, folder, cache_control="no-store"):
        self.cache_control = cache_control
        self.folder = folder
        self.requests = []
        self.faults = {}
        self.port = 0
        self._server = None
        self.start()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}{SUB_PATH}"

    def start(self):
        self._server = SiteServer(("127.0.0.1", self.port), functools.partial(_Handler, self))
        self.port = self._server.server_port
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()

    @contextlib.contextmanager
    def holding(self, ending):
        """Keep requests for a path waiting until the block ends."""
        released = threading.Event()
        self.faults[ending] = lambda handler: released.wait(120) and SiteHandler.do_GET(handler)
        try:
            yield
        finally:
            del self.faults[ending]
            released.set()

    def bytes_sent(self):
        """With gzip, repeats included, but without what is stored last."""
        paths = [path or "index.html" for path in self.requests if not path.startswith(STORED_LAST)]
        return sum(len(gzip.compress((self.folder / path).read_bytes(), 6)) for path in paths)

    def stop(self):
        if self._server:
            self._server.shutdown()
            self._server.server_close()
            self._server = None


class _Handler(SiteHandler):
    def __init__(self, host, *args):
        self.host = host
        self.cache_control = host.cache_control
        super().__init__(*args, directory=str(host.folder))

    def do_GET(self):
        path = urlsplit(self.path).path
        if not path.startswith(SUB_PATH):
            return self.send_error(404)
        self.host.requests.append(path.removeprefix(SUB_PATH))
        self.path = "/" + path.removeprefix(SUB_PATH)
        for ending, answer in list(self.host.faults.items()):
            if path.endswith(ending):
                return answer(self)
        return super().do_GET()


def answer(content, content_type, length=None):
    """A fault for `Host.faults` that sends these bytes."""

    def send(handler):
        handler.send_response(200)
        handler.send_header("Content-Type", content_type)
        handler.send_header("Content-Length", length or len(content))
        handler.end_headers()
        handler.wfile.write(content)

    return send


def watch(context, url, complaints):
    """Note console errors, uncaught exceptions, policy violations and requests to any other origin.

    Returns the function that stops it.
    """

    def on_console(message):
        if message.type == "error":
            complaints.append(f"{message.text} ({message.location.get('url')})")

    def on_request(request):
        asked = urlsplit(request.url)
        if asked.scheme not in ("blob", "data") and asked.netloc != urlsplit(url).netloc:
            complaints.append(f"Request to another origin: {request.url}")

    def on_error(event):
        complaints.append(f"Uncaught: {event.error.stack or event.error}")

    def stop():
        script.close()
        for event, listener in listeners.items():
            context.remove_listener(event, listener)

    script = context.add_init_script(REPORT_VIOLATIONS)
    listeners = {"console": on_console, "weberror": on_error, "request": on_request}
    for event, listener in listeners.items():
        context.on(event, listener)
    return stop


def wait_for_root(page, name, unless=None):
    """The value of a data attribute of the page's root, once it has one.

    Waiting for a selector would look less and less often, and so be late by as much as half a second.
    """
    read = "([name, unless]) => (value => value !== unless && value)(document.documentElement?.dataset[name])"
    found = page.wait_for_function(read, arg=[name, unless], polling=POLL_MS, timeout=START_TIMEOUT_MS)
    return found.json_value()


def wait_settled(page):
    """Wait until the page has done all it does for the next visit. Returns "fast" or "plain"."""
    wait_ready(page)
    return wait_for_root(page, "nextStart")


def wait_ready(page):
    """Wait until Python answers. A failed start fails at once, with the page's own account of it."""
    assert wait_for_root(page, "engine", "loading") == "ready", page.get_by_role("alert").all_inner_texts()
