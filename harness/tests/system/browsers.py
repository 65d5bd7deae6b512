"""Headless Chromium and Firefox, driven through their own protocols with real keys and clicks.

Both open only local files, and can look up no host name.
"""

import fcntl
import json
import os
import shutil
import socket
import subprocess
import time
from urllib.parse import urlsplit

import pytest

DESKTOP = (1200, 800)
PHONE = (390, 664)  # what a phone's browser leaves of its screen

# WebDriver's character for each named key.
NAMED_KEYS = {
    "Tab": "\ue004", "Enter": "\ue006", "Escape": "\ue00c", "End": "\ue010", "Home": "\ue011",
    "ArrowLeft": "\ue012", "ArrowUp": "\ue013", "ArrowRight": "\ue014", "ArrowDown": "\ue015",
}

# A thing is seen if a click at each of its ends and its middle would land on it.
HELPERS = """
    const all = (selector) => [...document.querySelectorAll(selector)];
    const box = (selector) => all(selector)[0].getBoundingClientRect();
    const hits = (thing) => (r) => r.width < 6 || [r.left + 3, r.left + r.width / 2, r.right - 3]
      .every((x) => thing.contains(document.elementFromPoint(x, r.top + r.height / 2)));
    const seen = (thing) => thing.offsetWidth > 0 && [...thing.getClientRects()].every(hits(thing));
"""
TWO_FRAMES = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


def wait_for(condition):
    deadline = time.monotonic() + 300
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return value


class Browser:
    def open(self, page, size=DESKTOP):
        self.resize(*size)
        self.visit("about:blank")
        self.visit(page.as_uri())

    def value(self, expression):
        """As JSON would hold it, once the page has been drawn."""
        script = f"(async () => {{ {HELPERS} await {TWO_FRAMES};"
        return json.loads(self.run(f"{script} return JSON.stringify([{expression}]); }})()"))[0]

    def texts(self, selector):
        return self.value(f"all({json.dumps(selector)}).map((one) => one.textContent)")

    def seen(self, selector):
        """The texts of those that are on the screen, with nothing over them."""
        return self.value(f"all({json.dumps(selector)}).filter(seen).map((one) => one.textContent)")

    def press(self, *keys):
        for key in keys:
            self.press_key(key)

    def click(self, selector):
        box = self.value(f"box({json.dumps(selector)})")
        self.click_at(round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2))

    def follow(self, selector):
        """Clicks a link, or what holds one."""
        link = f"all({json.dumps(selector + ' a')})[0] ?? all({json.dumps(selector)})[0]"
        page = self.value(f"({link}).pathname")
        self.click(selector)
        self.wait_for_page(page)

    def wait_for_page(self, path):
        """By its name, since a browser may show a blank page on the way."""

        def has_loaded():
            try:
                return self.run("document.readyState === 'complete' && location.pathname") == path
            except RuntimeError:  # the page went while it was being asked
                return False

        wait_for(has_loaded)

    def close(self):
        self.process.terminate()
        self.process.wait()


class Chromium(Browser):
    """The DevTools protocol: JSON messages that end in a zero byte, on descriptors 3 and 4."""

    PROGRAM = shutil.which("chromium") or shutil.which("chromium-browser")
    FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-sync
        --disable-background-networking --disable-component-update --hide-scrollbars
        --remote-debugging-pipe""".split() + ["--host-resolver-rules=MAP * ~NOTFOUND"]

    def __init__(self, profile):
        self.socket, theirs = socket.socketpair()
        with theirs:
            spare = fcntl.fcntl(theirs, fcntl.F_DUPFD_CLOEXEC, 5)
        as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
        self.process = subprocess.Popen(
            [self.PROGRAM, *self.FLAGS, *as_root, f"--user-data-dir={profile}"],
            preexec_fn=lambda: [os.dup2(spare, fd) for fd in (3, 4)],
            close_fds=False,
            stderr=subprocess.DEVNULL,
        )
        os.close(spare)
        self.unread, self.number, self.session = b"", 0, {}
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", **target, flatten=True)

    def call(self, method, **params):
        self.number += 1
        message = {"id": self.number, "method": method, "params": params, **self.session}
        self.socket.sendall(json.dumps(message).encode() + b"\0")
        while True:
            while b"\0" not in self.unread:
                chunk = self.socket.recv(1 << 20)
                assert chunk, "Chromium has gone"
                self.unread += chunk
            text, self.unread = self.unread.split(b"\0", 1)
            reply = json.loads(text)
            if reply.get("id") != self.number:
                continue
            if "error" in reply or "exceptionDetails" in reply["result"]:
                raise RuntimeError(reply)
            return reply["result"]

    def run(self, script):
        done = self.call("Runtime.evaluate", expression=script, awaitPromise=True)
        return done["result"].get("value")

    def visit(self, url):
        self.call("Page.navigate", url=url)
        self.wait_for_page(urlsplit(url).path)

    def resize(self, width, height):
        metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.call("Emulation.setDeviceMetricsOverride", **metrics)

    def press_key(self, key):
        text = "\r" if key == "Enter" else "" if key in NAMED_KEYS else key
        code = {"Tab": 9, "Enter": 13}.get(key, 0)
        for kind in ("keyDown", "keyUp"):
            self.call(
                "Input.dispatchKeyEvent", type=kind, key=key, text=text, windowsVirtualKeyCode=code
            )

    def click_at(self, x, y):
        for kind in ("mousePressed", "mouseReleased"):
            self.call("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1)


class Firefox(Browser):
    """Marionette: JSON messages, each after its length and a colon, on a loopback port."""

    PROGRAM = shutil.which("firefox-esr") or shutil.which("firefox")
    PREFERENCES = {
        "marionette.port": 0,  # any free one, which it then writes to the profile
        "network.dns.disabled": True,
        "network.trr.mode": 5,
        "network.proxy.type": 0,
        "network.captive-portal-service.enabled": False,
        "network.connectivity-service.enabled": False,
        "dom.push.connection.enabled": False,
        "dom.ipc.processPrelaunch.enabled": False,
        "browser.newtabpage.enabled": False,
        "browser.startup.page": 0,
        "toolkit.legacyUserProfileCustomizations.stylesheets": True,
    }
    # Without this, its window is never narrower than 500 pixels.
    BARE_WINDOW = ":root { min-width: 0 !important; } #navigator-toolbox { display: none; }"

    def __init__(self, profile):
        lines = [f'user_pref("{k}", {json.dumps(v)});\n' for k, v in self.PREFERENCES.items()]
        (profile / "user.js").write_text("".join(lines))
        (profile / "chrome").mkdir()
        (profile / "chrome/userChrome.css").write_text(self.BARE_WINDOW)
        self.process = subprocess.Popen(
            [self.PROGRAM, "--headless", "--marionette", "--no-remote", "--profile", profile],
            env={**os.environ, "HOME": str(profile)},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        port_file = profile / "MarionetteActivePort"

        def port():
            assert self.process.poll() is None, "Firefox has gone"
            return port_file.exists() and port_file.read_text()

        self.stream = socket.create_connection(("127.0.0.1", int(wait_for(port)))).makefile("rwb")
        self.receive()
        self.call("NewSession", timeouts={"script": 300_000})

    def receive(self):
        length = b""
        while (digit := self.stream.read(1)).isdigit():
            length += digit
        return json.loads(self.stream.read(int(length)))

    def call(self, command, **params):
        message = json.dumps([0, 1, f"WebDriver:{command}", params]).encode()
        self.stream.write(b"%d:%s" % (len(message), message))
        self.stream.flush()
        _, _, error, result = self.receive()
        if error:
            raise RuntimeError(error)
        return (result or {}).get("value")

    def run(self, script):
        return self.call("ExecuteScript", script=f"return {script}", args=[])

    def visit(self, url):
        self.call("Navigate", url=url)

    def resize(self, width, height):
        x, y = self.run("[outerWidth - innerWidth, outerHeight - innerHeight]")
        self.call("SetWindowRect", width=width + x, height=height + y)
        # The page is in another process, which may hear of the new size later.
        wait_for(lambda: self.run("[innerWidth, innerHeight]") == [width, height])

    def act(self, kind, *actions):
        self.call("PerformActions", actions=[{"type": kind, "id": kind, "actions": actions}])

    def press_key(self, key):
        value = NAMED_KEYS.get(key, key)
        self.act("key", {"type": "keyDown", "value": value}, {"type": "keyUp", "value": value})

    def click_at(self, x, y):
        button = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self.act("pointer", {"type": "pointerMove", "x": x, "y": y}, *button)


@pytest.fixture(scope="module", params=[Chromium, Firefox], ids=["chromium", "firefox"])
def browser(request, tmp_path_factory):
    if not request.param.PROGRAM:
        pytest.skip(f"{request.param.__name__} is not installed")
    opened = request.param(tmp_path_factory.mktemp("profile"))
    yield opened
    opened.close()
