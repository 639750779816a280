"""Code and memory in Firefox, which keeps a separate store for each file."""

import os
import shutil

import pytest
from marionette_driver import By, Wait
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette

from book_files import address

RIGHT = "def majority_share(labels):\nreturn max(class_counts(labels)) / len(labels)"


@pytest.fixture
def firefox(site, tmp_path):
    names = os.environ.get("FIREFOX", "firefox-esr"), "firefox"
    if (program := next(filter(None, map(shutil.which, names)), None)) is None:
        pytest.skip("Firefox is not installed: put it on PATH, or set FIREFOX")
    # Marionette turns off the rule that keeps files apart, which a reader has on.
    prefs = {
        "security.fileuri.strict_origin_policy": True,
        "network.manage-offline-status": False,
    }
    driver = Marionette(
        bin=program, port=0, headless=True, prefs=prefs, workspace=str(tmp_path),
        gecko_log=str(tmp_path / "log"),
    )  # fmt: skip
    driver.start_session()
    yield driver
    driver.quit(in_app=False)
    driver.cleanup()


def test_code_is_judged_and_remembered_across_pages(firefox):
    def find(selector):
        return firefox.find_element(By.CSS_SELECTOR, selector)

    def wait_for(selector, words):
        script = f"return document.querySelector({selector!r})?.textContent ?? ''"
        Wait(firefox, timeout=90).until(
            lambda _: words in firefox.execute_script(script)
        )

    firefox.navigate(address("01-what-impure-means"))
    find("#majority-share textarea").clear()
    find("#majority-share textarea").send_keys(
        RIGHT.replace("\n", Keys.ENTER)
    )  # the editor indents it
    firefox.execute_script("document.querySelector('#majority-share button').click()")
    wait_for("#majority-share .verdict", "Right")
    firefox.navigate(address("progress"))
    wait_for(".progress-report", "1 of")
    firefox.go_back()
    firefox.refresh()
    wait_for("#majority-share .verdict", "Right")
    assert "    return max" in find("#majority-share textarea").get_property("value")
