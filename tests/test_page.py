"""The HTML page in headless Chromium."""

import os
import shutil

import pytest
from conftest import SAMPLES, annotate, run, write
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

pytestmark = pytest.mark.skipif(
    not (shutil.which("chromium") and shutil.which("chromedriver")),
    reason="needs chromium and chromedriver",
)
FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --window-size=1200,700"
)


def open_browser(downloads):
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    for flag in FLAGS.split() + ["--no-sandbox"] * is_root:
        options.add_argument(flag)
    options.add_experimental_option("prefs", {"download.default_directory": str(downloads)})
    return webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver")))


@pytest.fixture
def read(tmp_path):
    with open_browser(tmp_path) as browser:

        def show(text_file):
            run("annotate", text_file, "-o", tmp_path / "page.html")
            browser.get((tmp_path / "page.html").as_uri())
            return browser

        yield show


def find(browser, selector):
    return browser.find_element("css selector", selector)


def word(browser, text):
    return browser.find_element("xpath", f"//span[@data-entry][.='{text}']")


def test_point_correct_download_and_rerun(read, tmp_path):
    text = SAMPLES / "river.txt"
    browser = read(text)
    ActionChains(browser).move_to_element(word(browser, "bank")).perform()
    assert find(browser, "input:checked").get_attribute("value") == "bank%1:17:01::"
    assert "sloping land" in find(browser, "#details label").text
    word(browser, "bank").click()
    find(browser, "#list").click()
    assert len(browser.find_elements("css selector", "#uses h4")) == 2

    chosen = {
        "bank": "bank%1:17:00::",
        "turned": "turn_down%2:30:00::",
        "letters": "letter%1:10:01::",
    }
    for written, key in chosen.items():
        word(browser, written).click()
        find(browser, f"input[value='{key}']").click()
    find(browser, "#download").click()
    corrections = tmp_path / "corrections.tsv"
    WebDriverWait(browser, 20).until(lambda _: corrections.exists())
    rows = annotate(text, "--examples", corrections)
    assert {row["text"]: row["sense"] for row in rows if row["source"] == "taught"} == chosen
    assert [row["sense"] for row in rows if row["text"] == "bank"][1] == "bank%1:14:00::"


def test_the_keyboard_reaches_words_and_their_senses(read):
    browser = read(SAMPLES / "river.txt")
    ActionChains(browser).send_keys(Keys.TAB, Keys.TAB).perform()
    assert find(browser, "h3").text == "bank (NOUN)"
    ActionChains(browser).send_keys(Keys.ENTER, Keys.DOWN, Keys.ESCAPE).perform()
    assert browser.switch_to.active_element == find(browser, ".corrected") == word(browser, "bank")


def test_markup_in_the_text_stays_text(read, tmp_path):
    text = "A dog </script><script>document.title='x'</script> <img src=x> &amp; a {cat}."
    browser = read(write(tmp_path / "<b>.txt", text))
    assert find(browser, "main p").text == text and find(browser, "h2").text.endswith("<b>.txt")
    assert browser.title == "Word senses" and not browser.find_elements("css selector", "img, b")
