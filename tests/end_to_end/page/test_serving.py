"""The page works on any file server, outlives that server, and is always of one version."""

import shutil
from http.server import SimpleHTTPRequestHandler

import pytest

from tests.browsers import FLAGS, Learner, chromium_path, serving
from tests.end_to_end.page.samples import FIRST_LOOP, SOLVED, eventually
from workbook.site.building import LIBRARIES
from workbook.site.folders import publish

ENDS_PYTHON = "import os\nos._exit(1)\n"
FILLS_THE_STACK = "a = []; a.append(a); b = []; b.append(b); a == b"
VERSIONS_COPIED = """async () => {
    if (!(await caches.match("."))) return [];
    await navigator.serviceWorker.ready;
    const copied = await (await caches.open((await caches.keys())[0])).keys();
    return [...new Set(copied.flatMap(({ url }) => url.match(/(?<=python.)\\w+/) ?? []))];
}"""


@pytest.fixture
def room_laptop(browser):
    """To this one, `room.test` is our server. It is no secure address, as localhost is."""
    flags = [*FLAGS, "--host-resolver-rules=MAP room.test 127.0.0.1", "--no-proxy-server"]
    with browser.browser_type.launch(executable_path=chromium_path(), args=flags) as other:
        yield other.new_context()


@pytest.fixture
def own_site(site, tmp_path):
    return shutil.copytree(site, tmp_path / "served")


def rebuild(site, folder):
    """As a build does in which Python's files and a starter have changed."""
    shutil.copytree(site, folder)
    (python,) = (folder / "python").iterdir()
    python.rename(python.with_name("newer"))
    page = (folder / "index.html").read_text("utf-8").replace(python.name, "newer")
    starter = f'"{FIRST_LOOP}": "'
    (folder / "index.html").write_text(page.replace(starter, f"{starter}# better\\n"), "utf-8")
    publish(folder, site)


def test_on_a_rooms_network_python_starts_again_without_the_server(room_laptop, site, monkeypatch):
    for suffix in (".js", ".css", ".wasm", ".json"):  # as the registry of some Windows laptops says
        monkeypatch.setitem(SimpleHTTPRequestHandler.extensions_map, suffix, "text/plain")
    with serving(site) as host:
        room_laptop.route("**/*", lambda route: route.continue_())  # this turns the cache off
        learner = Learner(room_laptop, host.replace("127.0.0.1", "room.test"))
        assert learner.verdict().startswith("RED")
    assert not learner.page.evaluate("isSecureContext")

    assert "Python ended" in learner.save(ENDS_PYTHON)
    assert learner.save(SOLVED[1]).startswith("GREEN")
    learner.page.evaluate("dispatchEvent(new Event('focus'))")
    warning = learner.page.wait_for_selector("#alarm").inner_text()
    assert "Download your work before you reload" in warning


def test_at_a_secure_address_a_reload_needs_no_server_and_gives_the_newest_version(
    browser, own_site, tmp_path
):
    with browser.new_context() as laptop:
        laptop.route("**/*", lambda route: route.continue_())  # this turns the cache off
        with serving(own_site) as host:
            learner = Learner(laptop, host)
            learner.verdict()
            assert eventually(lambda: len(learner.page.evaluate(VERSIONS_COPIED)) == 1)
            rebuild(own_site, tmp_path / "built")
            assert "contains itself" in learner.save(FILLS_THE_STACK, tab="test_mine.py")
            assert learner.save("").startswith("RED")  # by the Python that it began with

            learner.page.reload()
            learner.verdict()
            assert learner.code().startswith("# better")
            assert eventually(lambda: learner.page.evaluate(VERSIONS_COPIED) == ["newer"])

        learner.page.reload()
        assert learner.verdict().startswith("RED")
        assert learner.code().startswith("# better")
        assert learner.save(SOLVED[1]).startswith("GREEN")
        assert learner.page.is_hidden("#alarm")


def test_a_page_that_is_loading_takes_nothing_from_a_newer_site(browser, own_site, tmp_path):
    older_page = (own_site / "index.html").read_bytes()
    rebuild(own_site, tmp_path / "built")
    with serving(own_site) as host, browser.new_context() as laptop:
        laptop.route(
            f"{host}/", lambda route: route.fulfill(body=older_page, content_type="text/html")
        )
        assert "has been updated. Reload the page" in Learner(laptop, host).verdict()


@pytest.mark.parametrize(
    "fault",
    [lambda route: route.abort(), lambda route: route.fulfill(body="Log in to use this Wi-Fi")],
    ids=["no answer", "a wrong answer"],
)
def test_a_python_that_did_not_load_is_tried_again_at_the_next_save(laptop, address, fault):
    laptop.route("**/python/*/workbook*", fault)
    learner = Learner(laptop, address)
    assert "Python did not load" in learner.verdict()
    laptop.unroute("**/python/*/workbook*")
    assert learner.save(SOLVED[1]).startswith("GREEN")


@pytest.mark.parametrize(
    "lack",
    ["delete Promise.withResolvers", "CSS.supports = () => false", "delete self.WebAssembly"],
)
def test_an_old_browser_gets_a_sentence(laptop, address, lack):
    laptop.add_init_script(lack)
    page = laptop.new_page()
    page.goto(address)
    assert page.inner_text("body").startswith("This browser cannot run the katas")


def test_the_page_as_a_file_gets_a_sentence(browser, site):
    with browser.new_context() as laptop:
        page = laptop.new_page()
        page.goto((site / "index.html").as_uri())
        assert "python -m http.server" in page.inner_text("body")


def test_all_that_is_shipped_has_its_licence(laptop, address, axe):
    page = laptop.new_page()
    page.goto(f"{address}licences.html")
    names = [heading.split()[0].lower() for heading in page.locator("h2").all_inner_texts()]
    bundled = {"pyodide", "cpython", "@codemirror/view", "style-mod", "fflate", "idb"}
    assert {"game-loop-katas", *LIBRARIES, *bundled} <= set(names)
    assert "esbuild" not in names
    assert "Marijn Haverbeke" in page.text_content("main")
    assert "PYTHON SOFTWARE FOUNDATION LICENSE" in page.text_content("main")
    assert page.locator('a[href^="https://github.com/pyodide/pyodide/tree/"]').count() == 1
    assert axe(page) == []
