"""The exported web page in Chromium, with real keys, clicks and touches."""

import os
import shutil
from dataclasses import replace

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

from perceptron_gui.cli import main
from perceptron_gui.files.lessons.folders import example
from perceptron_gui.files.lessons.lesson import Lesson, View
from perceptron_gui.files.lessons.lesson_file import read_lesson, write_lesson
from perceptron_gui.learning.settings import Settings

MARKUP = "</script><img src=x><b>&amp;"
LAPTOP, UPRIGHT, SIDEWAYS = (1280, 650), (375, 600), (740, 340)
FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --disable-dev-shm-usage"
)


def lessons():
    by_update, iris = View(unit="update", speed=0.5), example("iris-3")
    names = tuple(f"{name} of the wet northern meadows" for name in iris.dataset.class_names)
    return [
        Lesson(title="Only words", caption="One line\nand another: $$z = w x$$", notes=MARKUP),
        replace(
            example("li-hang"),
            title="Drag",
            caption="A mistake adds the point to $w$. Which way will the line turn?",
            notes="Why it works.",
            task="Drag a point.",
            view=by_update,
        ),
        replace(example("cs188"), chapter="Longer runs", view=replace(by_update, chart=False)),
        replace(
            iris,
            dataset=replace(iris.dataset, class_names=names),
            settings=Settings(multiclass="argmax", epochs=2),
            view=replace(by_update, shown=frozenset({"confusion"})),
        ),
    ]


class Page:
    def __init__(self, browser, path):
        self.browser, self._path = browser, path

    def open(self, place="", size=LAPTOP):
        metrics = {"width": size[0], "height": size[1], "deviceScaleFactor": 1}
        self.devtools("Emulation.setDeviceMetricsOverride", **metrics, mobile=size != LAPTOP)
        self.browser.get("about:blank")
        self.browser.get(self._path.as_uri() + place)
        self.wait_for(self["#slide"].is_displayed)

    def __getitem__(self, selector):
        return self.browser.find_element("css selector", selector)

    def devtools(self, command, **arguments):
        self.browser.execute_cdp_cmd(command, arguments)

    def keys(self, *keys):
        ActionChains(self.browser).send_keys(*keys).perform()

    def wait_for(self, condition):
        WebDriverWait(self.browser, 30, poll_frequency=0.02).until(lambda _: condition())

    def place(self):
        return self["#title"].text, self["#place"].text

    def box(self, selector):
        self.browser.execute_async_script("requestAnimationFrame(() => setTimeout(arguments[0]))")
        return self.browser.execute_script(
            "return arguments[0].getBoundingClientRect().toJSON()", self[selector]
        )

    def swipe_left(self):
        self.box("#picture")
        touches = [("touchStart", 250), *(("touchMove", x) for x in range(230, 100, -30))]
        for kind, x in touches:
            self.devtools("Input.dispatchTouchEvent", type=kind, touchPoints=[{"x": x, "y": 300}])
        self.devtools("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])


@pytest.fixture(scope="module")
def browser():
    chromium, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not (chromium and driver):
        stop = pytest.fail if os.environ.get("PERCEPTRON_GUI_NEEDS_BROWSER") else pytest.skip
        stop("This test needs chromium and chromedriver on the PATH.")
    options = webdriver.ChromeOptions()
    options.binary_location = chromium
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    for flag in FLAGS.split():
        options.add_argument(flag)
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as browser:
        yield browser


@pytest.fixture(scope="module")
def course(qapp, tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    for number, lesson in enumerate(lessons(), 1):
        write_lesson(lesson, folder / f"{number}.json")
    assert main(["export", str(folder), "-o", str(folder / "course.html")]) == 0
    return folder


@pytest.fixture
def page(browser, course):
    yield Page(browser, course / "course.html")
    assert browser.get_log("browser") == []


def test_a_clicker_goes_from_a_slide_of_text_through_a_run(page):
    page.open()
    assert page["#caption"].text == "One line\nand another:"
    assert page["#caption .displayed svg"].is_displayed()
    assert page["#notes"].text == MARKUP
    assert not any(page[part].is_displayed() for part in ("#controls", "#picture", "#file"))
    page.keys(" ", "2", Keys.END, Keys.PAGE_DOWN, Keys.PAGE_DOWN)
    assert page.place() == ("Drag", "Update 1 of 7")
    assert page["#standing"].text.startswith("Misclassified 1 of 3")
    assert "(3, 3)" in page["#picture"].text
    page.keys(Keys.END, "3")
    assert page["#place"].text == "Epoch 6 of 6"
    page.keys(Keys.PAGE_DOWN)
    assert page["#thinning"].text.startswith("This page has updates 1 to 30, and then only 20")


def test_the_address_and_both_back_buttons_keep_the_place(page):
    page.open()
    page.keys("n", *[Keys.RIGHT] * 7)
    assert page.browser.current_url.endswith("#lesson=2&update=7")
    page.browser.refresh()
    page.wait_for(lambda: page.place() == ("Drag", "Update 7 of 7"))
    page.keys(Keys.LEFT)
    for go_back in (page.browser.back, page["#previous-lesson"].click):
        page["#next-lesson"].click()
        page.keys("1", Keys.RIGHT)
        go_back()
        page.wait_for(lambda: page.place() == ("Drag", "Update 6 of 7"))
    page.open("#lesson=2&point=4")
    assert page.place() == ("Drag", "Point 4 of 18")
    page.open("#lesson=99&update=x")
    assert page["#title"].text == "Only words"


def test_space_plays_after_a_lesson_is_chosen_with_the_mouse(page):
    page.open()
    page["#lesson"].click()
    page["#lesson optgroup option"].click()
    page.keys(" ")
    assert page["#play"].text == "Pause"
    assert page["#title"].text == example("cs188").title


def test_a_task_is_marked_for_the_app_and_its_lesson_comes_back_whole(page, course, tmp_path):
    page.open("#lesson=2")
    assert page["#for-the-app"].text.startswith("Try it in the app\nDrag a point.")
    page.devtools("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(tmp_path))
    page["#file"].click()
    saved = tmp_path / "drag.json"
    page.wait_for(lambda: list(tmp_path.iterdir()) == [saved])
    assert saved.read_bytes() == (course / "2.json").read_bytes()
    assert read_lesson(saved).task == "Drag a point."


@pytest.mark.parametrize("size", [LAPTOP, UPRIGHT, SIDEWAYS])
def test_the_plot_the_count_the_sum_and_the_speed_are_in_view_together(page, size):
    page.open("#lesson=2&update=3", size)
    view = page.box("main")
    for part in ("#picture", "#standing", "#arithmetic"):
        box = page.box(part)
        assert view["top"] <= box["top"] < box["bottom"] <= view["bottom"]
        assert 0 <= box["left"] < box["right"] <= size[0]
    assert page.box("#picture")["height"] > 200
    assert 0 < page.box("#speed")["left"] < page.box("#speed")["right"] <= size[0]


def test_a_swipe_steps_but_pans_a_zoomed_page(page):
    page.open("#lesson=2", (375, 812))
    page.swipe_left()
    page.wait_for(lambda: page["#place"].text == "Update 1 of 7")
    page.devtools("Emulation.setPageScaleFactor", pageScaleFactor=2)
    page.swipe_left()
    page.wait_for(lambda: page.browser.execute_script("return visualViewport.offsetLeft") > 0)
    assert page["#place"].text == "Update 1 of 7"


@pytest.mark.parametrize("size", [LAPTOP, UPRIGHT])
def test_the_layout_holds_for_a_whole_run_with_long_names(page, size):
    page.open("#lesson=4", size)
    layouts = []
    for key in (Keys.HOME, Keys.RIGHT, Keys.RIGHT, Keys.END):
        page.keys(key)
        layouts.append([page.box(part) for part in ("#picture", "#working", "figure:last-child")])
    assert layouts == layouts[:1] * 4
    assert "meadows" in page["figure:last-child"].get_attribute("textContent")
