"""The page that spar show --html writes, driven in headless Chromium."""

import html
import json
import os
import re
import shutil
import subprocess

import pytest
from guessing_game import LOGS, write_transcript

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
needs_chromium = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")

FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync --window-size=1200,800 --dump-dom""".split()

DRIVER = """<script>
const all = (selector) => [...document.querySelectorAll(selector)];
const text = (selector) => document.querySelector(selector).textContent;
const press = (...keys) => keys.forEach((key) =>
  document.activeElement.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true})));
const type = (words) => {
  document.activeElement.value = words;
  document.activeElement.dispatchEvent(new Event("input"));
};
const seen = {};
try { STEPS } catch (error) { seen.error = String(error); }
document.body.replaceChildren("SEEN" + JSON.stringify(seen) + "SEEN");
</script></body>"""


def drive(spar, log, steps):
    """Opens the log's page, runs the steps, and gives what they put in `seen`."""
    spar("show", log, "--html", "page.html", status=0)
    page = spar.folder / "page.html"
    page.write_text(page.read_text().replace("</body>", DRIVER.replace("STEPS", steps)))
    as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
    command = [CHROMIUM, *FLAGS, *as_root, f"--user-data-dir={spar.folder}/profile", page.as_uri()]
    dom = subprocess.run(command, capture_output=True, text=True, timeout=600, check=True).stdout
    return json.loads(html.unescape(re.search("SEEN(.*)SEEN", dom)[1]))


def test_the_page_refers_to_nothing_outside_itself(spar):
    page = spar("show", LOGS / "version1.jsonl", "--html", "-", status=0).stdout
    assert "default-src 'none'" in page and "piles 5 2 6" in page
    assert not re.search(r"https?:|src=|href=|url\(|@import", page)


@needs_chromium
def test_verdict_stepping_bars_search_and_theme(spar):
    events = [
        {"us": 10, "judge": "5 2 10\n"},
        {"note": "piles 5 2 10"},
        {"us": 2010, "solution": "18\n"},
        {"us": 2020, "judge": "2\n"},
        {"note": "piles 5 20 10"},
        {"us": 2030, "solution": "0\n"},
    ]
    result = {"verdict": "WA", "reason": "rejected", "message": "y = 0", "line": 2}
    steps = """
        const bars = () => all("#notes .bar").map((bar) => bar.style.width);
        seen.top = [text("#verdict"), text("#message"), text(".blamed.chosen .text")];
        seen.last = bars();
        press("ArrowLeft", "ArrowLeft");
        seen.first = bars();
        press("Home", "ArrowDown", "j");
        seen.stepped = text("#line");
        press("/"); type("PILES"); press("Enter");
        seen.found = [text("#found"), text("#line"), all("#rows mark").length];
        const paper = () => getComputedStyle(document.body).backgroundColor;
        const before = paper();
        press("Escape", "t");
        seen.themed = paper() !== before;
        seen.slowest = text("#totals").includes("slowest 2.00 ms, in turn 1");
    """
    assert drive(spar, write_transcript(spar, "t", events, result), steps) == {
        "top": ["WA", "y = 0", "0"],
        "last": ["25%", "100%", "50%"],
        "first": ["50%", "20%", "100%"],
        "stepped": "18",
        "found": ["1 of 2 matches", "piles 5 2 10", 2],
        "themed": True,
        "slowest": True,
    }


@needs_chromium
def test_program_output_stays_text(spar):
    evil = "</div></script><img onerror=\"window.ran=1\" src=x> &amp; {{data}} <!--"
    result = {"verdict": "WA", "reason": "rejected", "message": evil}
    events = [{"note": evil + " 1"}, {"solution": evil + "\n"}]
    steps = """seen.all = [text("#message"), text("#line"), all("img").length, "ran" in window];"""
    log = write_transcript(spar, "t", events, result, test=evil)
    assert drive(spar, log, steps) == {"all": [evil, evil, 0, False]}


@needs_chromium
def test_200000_lines_make_only_a_screenful_of_elements(spar):
    log = spar.write("log", "".join(f">q{i}\n<a{i}\n" for i in range(100000)).encode())
    steps = """
        press("End");
        seen.end = [text("#position"), text(".chosen .text")];
        press("/"); type("q54321");
        seen.found = text(".chosen .text");
        seen.few = all("*").length < 500;
    """
    expected = {"end": ["200,000 of 200,000", "a99999"], "found": "q54321", "few": True}
    assert drive(spar, log, steps) == expected
