"""Drives the built site in Chromium, the way a learner does. The benchmark does so too."""

import shutil
import threading
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib.util import find_spec

import psutil

PATIENCE_MS = 40_000
EDITOR = "#editor .cm-content"
BROWSERS = ("chromium", "chromium-browser", "google-chrome")
# Without these, Chromium makes requests of its own, whatever the page does.
FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
# With insert_text, Chromium would keep each replaced line for an undo that the editor never uses.
PASTE = """(text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.activeElement.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
}"""

DIFFS_ARE_DRAWN = """() => [...document.querySelectorAll("kata-diff")].every(
    (diff) => !diff.checkVisibility() || diff.querySelector(".cm-line")
)"""


def chromium_path():
    for name in BROWSERS:
        path = shutil.which(name)
        if path:
            return path
    return None


def missing_tools():
    """What this computer would need, to drive the site."""
    needs = {
        "npm": shutil.which("npm"),
        "Chromium": chromium_path(),
        "playwright (uv sync --group browser)": find_spec("playwright"),
    }
    return [name for name, found in needs.items() if not found]


@contextmanager
def serving(folder, handler=SimpleHTTPRequestHandler):
    """As `python -m http.server` does. Gives the address."""

    class Quiet(handler):
        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=folder)) as server:
        server.handle_error = lambda *_: None  # a page was closed in mid-download
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@contextmanager
def chromium(*flags):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path(), args=[*FLAGS, *flags])
        yield browser
        browser.close()


def renderers():
    """The processes of the tabs."""
    found = []
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            if "--type=renderer" in " ".join(child.cmdline()):
                found.append(child)
    return found


class Learner:
    def __init__(self, context, address, *, starts=True):
        """On a first visit, one who `starts` presses Start."""
        self.page = context.new_page()
        self.page.set_default_timeout(PATIENCE_MS)
        self.page.goto(address)
        if starts:
            self.page.wait_for_selector("main:not([hidden])")
            if self.page.is_visible("#begin"):
                self.page.click("#begin")

    def verdict(self):
        self.page.locator('#result[aria-busy="false"]').wait_for(state="attached")
        return self._read("#verdict")

    def answer(self):
        """What the last button brought, wherever that is shown, or else the brief."""
        self.page.wait_for_selector("#working", state="hidden")
        self.page.wait_for_function(DIFFS_ARE_DRAWN)
        for selector in ("#question-text", "#wide-answer", "#answer", "#not-brought"):
            if self.page.is_visible(selector):
                return self._read(selector)
        return self.brief()

    def brief(self):
        self.page.wait_for_selector("#brief h1")
        return self._read("#brief")

    def open_kata(self, number):
        """Does not wait for its verdict."""
        self.close_dialog()
        self.page.click("#open-map")
        self.page.locator("#parts button", has_text=f"Kata {number}:").click()

    def go_to(self, number):
        self.open_kata(number)
        return self.verdict()

    def press(self, label):
        """A tool that has no use yet is one click further away."""
        in_a_dialog = self.page.locator("dialog[open]").get_by_role(
            "button", name=label, exact=True
        )
        if in_a_dialog.count() > 0:
            in_a_dialog.first.click()
            return
        self.close_dialog()
        button = self.page.get_by_role("button", name=label, exact=True)
        is_a_tool = self.page.locator("#buttons").get_by_text(label, exact=True).count() > 0
        if is_a_tool and button.count() == 0:
            self.page.click("#all-tools")
        button.first.click()

    def close_dialog(self):
        while self.page.locator("dialog[open]").count() > 0:
            self.page.keyboard.press("Escape")

    def tools(self):
        return self.page.locator("#left .bar button:visible").all_inner_texts()

    def ask(self, label):
        self.press(label)
        return self.answer()

    def open_file(self, name):
        """Any file of the kata, or a backup."""
        self.press("Files")
        self.press(name)

    def add_file(self, name):
        self.press("Files")
        self.page.fill("#name", name)
        self.press("Add")
        self.page.locator("#tabs").get_by_text(name).wait_for()

    def type(self, text, tab=None):
        self.close_dialog()
        if tab:
            self.page.locator("#tabs").get_by_text(tab).click()
        self.page.focus(EDITOR)
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.evaluate(PASTE, text)

    def save(self, text, tab=None):
        self.type(text, tab)
        self.page.keyboard.press("ControlOrMeta+s")
        return self.verdict()

    def code(self):
        return self._read(EDITOR)

    def download(self, path):
        with self.page.expect_download() as download:
            self.press("Download work")
        download.value.save_as(path)
        return path

    def upload(self, path):
        self.close_dialog()
        self.page.set_input_files("#chosen", path)
        return self.answer()

    def _read(self, selector):
        return "\n".join(line.rstrip() for line in self.page.inner_text(selector).split("\n"))
