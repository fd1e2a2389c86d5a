"""Drives the built site in a stock Firefox, with Mozilla's own driver."""

import shutil
from contextlib import contextmanager
from importlib.util import find_spec

from tests.browsers import PATIENCE_MS

SAVES_IN_A_FOLDER_OF_OUR_CHOICE = 2


def missing_for_firefox():
    needs = {
        "Firefox": shutil.which("firefox"),
        "its driver (uv pip install marionette-driver)": find_spec("marionette_driver"),
    }
    return [name for name, found in needs.items() if not found]


@contextmanager
def firefox(folder):
    """Its profile, its log and what it downloads go in the folder."""
    from marionette_driver.marionette import Marionette

    driver = Marionette(
        app="fxdesktop",
        bin=shutil.which("firefox"),
        port=0,  # any that is free
        headless=True,
        workspace=str(folder),
        gecko_log=str(folder / "firefox.log"),
        prefs={
            "browser.download.folderList": SAVES_IN_A_FOLDER_OF_OUR_CHOICE,
            "browser.download.dir": str(folder),
        },
    )
    try:
        driver.start_session()
        driver.set_window_rect(width=1280, height=800)
        driver.timeout.implicit = PATIENCE_MS / 1000
        yield FirefoxLearner(driver)
    finally:
        driver.cleanup()


class FirefoxLearner:
    def __init__(self, driver):
        self.driver = driver

    def wait_until(self, condition):
        from marionette_driver import Wait

        return Wait(self.driver, timeout=PATIENCE_MS / 1000).until(lambda _: condition())

    def read(self, selector):
        """Waits until there is text to see."""
        return self.wait_until(lambda: self._find(selector).text)

    def verdict(self):
        return self.read('#result[aria-busy="false"] #verdict')

    def press(self, label):
        buttons = f'//button[normalize-space() = "{label}"]'

        def visible_buttons():
            found = self.driver.find_elements("xpath", buttons)
            return [button for button in found if button.is_displayed()]

        self.wait_until(visible_buttons)[0].click()

    def click_on_code(self, word):
        self.driver.find_element("xpath", f'//*[@id="editor"]//span[. = "{word}"]').click()

    def type(self, *keys):
        """A modifier, such as Keys.CONTROL, stays down until the last of these keys."""
        self.driver.get_active_element().send_keys(*keys)

    def _find(self, selector):
        return self.driver.find_element("css selector", selector)
