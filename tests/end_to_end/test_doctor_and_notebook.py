"""`kata doctor` and `kata notebook`, with the real programs that they start."""

import json
import re
import urllib.request

import pytest

from tests.processes import eventually
from tests.workbooks import real_workbook

NOTEBOOK = "notebooks/03_two_timing_bugs.ipynb"
# The server is on this computer, so no proxy must come between.
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def test_doctor_says_what_failed_and_that_the_katas_can_go_on(book):
    result = book.run("kata", "doctor", SDL_VIDEODRIVER="nonesuch")

    unindented = [line for line in result.stdout.splitlines() if line[:1].strip()]
    assert [line.partition(":")[0] for line in unindented] == [
        "ok    Python",
        "ok    packages",
        "ok    ptw",
        "ok    your plugins",
        "ok    red and green run",
        "ok    solutions",
        "ok    file events",
        "FAIL  window",
        "ok    notebook kernel",
        "Ready. Start with",
    ]
    assert "can go on without the game" in result.stdout
    assert result.returncode == 0


def test_doctor_says_why_an_installed_package_does_not_work(book):
    book.save(book.root / "jupyterlab.py", "raise ImportError('a library is missing')")
    book.save(book.root / "nbval.py", "raise ImportError('a library is missing')")
    book.save(book.root / "jupyter_client.py", "raise ImportError('no kernel here')")

    said = book.run("kata", "doctor").stdout

    assert "jupyterlab cannot be imported: a library is missing" in said
    assert "nbval cannot be imported: a library is missing" in said
    assert "FAIL  notebook kernel: ImportError: no kernel here" in said
    assert said.endswith("Ready. Start with: kata  (but see FAIL above)\n")


class Lab:
    """A JupyterLab that `kata notebook` has started, and what it said at its start."""

    def __init__(self, book, process, runtime_folder):
        self.book = book
        self.runtime_folder = runtime_folder
        self.greeting = process.until("is running at")
        self.link = re.search(r"http://\S+", process.until("token="))[0]
        self.server = json.loads(self.runtime_text("jpserver-*.json"))

    def runtime_text(self, pattern):
        path = eventually(lambda: next(self.runtime_folder.glob(pattern), None))
        return eventually(path.read_text)  # it is empty at first

    def ask(self, path, **request):
        address = f"{self.server['url']}{path}?token={self.server['token']}"
        with DIRECT.open(urllib.request.Request(address, **request)) as answer:
            return json.load(answer)


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    book = real_workbook(tmp_path_factory.mktemp("lab"))
    runtime_folder = tmp_path_factory.mktemp("runtime")
    options = ["--no-browser", "--allow-root", "--ip=127.0.0.1"]
    with pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.setenv("JUPYTER_RUNTIME_DIR", str(runtime_folder))
        with book.watching("kata", "notebook", 5, *options) as process:
            yield Lab(book, process, runtime_folder)


class TestNotebook:
    def test_it_opens_the_katas_notebook(self, lab):
        assert "Opening 03_two_timing_bugs.ipynb" in lab.greeting
        assert f"lab/tree/{NOTEBOOK}" in lab.runtime_text("*file-to-run*.html")
        assert f"/lab/tree/{NOTEBOOK}?token=" in lab.link

    def test_it_serves_the_workbooks_root(self, lab):
        assert "game-loop-katas" in lab.ask("api/contents/README.md")["content"]

    def test_a_brief_opens_as_a_preview(self, lab):
        settings = lab.ask("lab/api/settings/@jupyterlab/docmanager-extension:plugin")
        viewers = settings["schema"]["properties"]["defaultViewers"]["default"]
        assert viewers == {"markdown": "Markdown Preview"}

    def test_an_autosave_leaves_an_unchanged_notebook_as_it_was(self, lab):
        path = lab.book.root / NOTEBOOK
        before = path.read_bytes()
        # An autosave sends this, once a kernel has told JupyterLab about itself.
        model = lab.ask(f"api/contents/{NOTEBOOK}")
        model["content"]["metadata"]["language_info"]["version"] = "3.99"

        lab.ask(f"api/contents/{NOTEBOOK}", method="PUT", data=json.dumps(model).encode())

        assert path.read_bytes().splitlines() == before.splitlines()
