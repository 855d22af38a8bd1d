import base64
import json
import os
import re
import shlex
import shutil
import subprocess
import threading
import zlib
from dataclasses import replace
from itertools import accumulate
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtCore import QRectF

from perceptron_gui.cli import main
from perceptron_gui.files.lessons.folders import COURSE, example, lessons_in
from perceptron_gui.files.lessons.lesson import Lesson, View
from perceptron_gui.files.lessons.lesson_file import write_lesson
from perceptron_gui.learning.data.dataset import Dataset
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.progress import ignore_progress
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.learning.settings import Settings
from perceptron_gui.ui.export import export_file
from perceptron_gui.ui.export.formats import COURSE_FORMATS, Request, format_for
from perceptron_gui.ui.export.pictures import painted_svg
from perceptron_gui.ui.export.web_steps import counts_to_show
from perceptron_gui.ui.figures.drawing.painter import Painter
from perceptron_gui.ui.theme import LIGHT

MARKUP = "</script><b>&amp; $book"
COURSE_PAGE, COURSE_HANDOUT = COURSE_FORMATS


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "Week 1 & 2"
    folder.mkdir()
    for number, title in ((2, "First"), (10, MARKUP)):
        lesson = replace(example("hagan"), title=title, caption="Look.", view=View(unit="update"))
        write_lesson(lesson, folder / f"{number}.json")
    return folder


def book_in(path):
    packed = re.search(r'id="book"[^>]*>([^<]*)<', path.read_text(encoding="utf-8"))[1]
    return json.loads(zlib.decompress(base64.b64decode(packed)))


def picture(book, step, layout):
    return ElementTree.fromstring(
        "".join(book["tags"][index] for index in accumulate(step[layout]))
    )


def words_in(svg):
    return " ".join(" ".join(text.text for text in svg.iter("text")).split())


def pages_in(path):
    return len(re.findall(rb"/Type /Page\b", path.read_bytes()))


def test_every_step_of_every_unit_is_the_runs_own(export):
    book = book_in(export("a.html", "--example", "li-hang"))
    [lesson], run = book["lessons"], Run(example("li-hang").problem()).finish()
    counts = {unit: len(steps) for unit, steps in lesson["steps"].items()}
    assert (lesson["unit"], counts) == ("update", {"sample": 19, "update": 9, "epoch": 7})
    for unit, steps in lesson["steps"].items():
        for count, step in enumerate(steps[1:], 1):
            frame = run.frame(run.position_of(unit, count))
            assert step["position"] == frame.position
            pictures = [words_in(picture(book, step, layout)) for layout in ("wide", "tall")]
            for words in (*pictures, step["description"]):
                assert f"Misclassified {frame.misclassified} of 3" in words
                assert f"Epoch {frame.epoch} · {frame.updates} update" in words
                assert ("Converged" in words) == (step is steps[-1])
    seventh = lesson["steps"]["update"][7]
    for words in (words_in(picture(book, seventh, "tall")), seventh["description"]):
        assert "= (1, 1)" in words
        assert "b = −2 − 1 = −3" in words


def test_thirty_updates_with_two_more_figures_stay_under_a_megabyte(qapp, tmp_path):
    points = np.random.default_rng(65).normal(size=(100, 2)).round(2)
    points = points[abs(points.sum(axis=1) - 0.5) > 0.15]
    labels = np.where(points.sum(axis=1) > 0.5, 1, -1).astype(np.int8)
    view = View(unit="update", shown=frozenset({"verdict", "neuron", "weights"}))
    lesson, path = Lesson(Dataset(points, labels), view=view), tmp_path / "a.html"
    run = Run(lesson.problem())
    export_file(lesson, run, Request(path, format_for(path)), ignore_progress)
    assert run.updates == 30
    assert path.stat().st_size < 1_000_000
    book = book_in(path)
    for layout in ("wide", "tall"):
        svg = picture(book, book["lessons"][0]["steps"]["update"][30], layout)
        assert "Neuron" in words_in(svg)
        assert "Weight space" in words_in(svg)
        unheld = [(text.text, text.get("textLength")) for text in svg.iter("text")]
        assert [each for each in unheld if not float(each[1]) > 0] == []


def test_names_and_captions_stay_text(qapp, tmp_path):
    lesson, path = example("hagan"), tmp_path / "a.html"
    dataset = replace(lesson.dataset, feature_names=("<i>x", "y"), class_names=("<no>", "a&b"))
    lesson = replace(lesson, dataset=dataset, title=MARKUP + "\udc80", caption="<!-- <script>")
    export_file(lesson, Run(lesson.problem()), Request(path, format_for(path)), ignore_progress)
    page, book = path.read_text(encoding="utf-8"), book_in(path)
    assert "<title>&lt;/script&gt;&lt;b&gt;&amp;amp; $book" in page
    assert page.count("</script>") == 2
    assert not re.search("https?:", page)
    words = words_in(picture(book, book["lessons"][0]["steps"]["epoch"][0], "wide"))
    assert all(text in words for text in (MARKUP, "<!-- <script>", "<i>x", "<no>", "a&b"))


def test_a_long_run_is_refused_without_training_to_its_end(qapp, tmp_path):
    lesson = replace(example("xor"), settings=Settings(epochs=1_000_000), view=View(unit="update"))
    run = Run(lesson.problem())
    with pytest.raises(InputError, match=r"up to 1,000 steps.*--step-by epoch"):
        export_file(
            lesson, run, Request(tmp_path / "a.html", format_for(Path("a.html"))), ignore_progress
        )
    assert not run.stopped
    assert not list(tmp_path.iterdir())


def test_a_long_run_in_a_course_keeps_its_first_steps_and_its_end():
    run = Run(example("narrow").problem()).finish()
    counts = counts_to_show(run, "update", 100)
    assert counts[:51] == list(range(51))
    assert counts[-2:] == [run.updates, run.updates + 1]
    assert len(counts) == 102
    assert counts == sorted(set(counts))


def test_a_folder_is_one_page_or_one_handout(export, folder):
    page = export("a.html", folder)
    assert [lesson["title"] for lesson in book_in(page)["lessons"]] == ["First", MARKUP]
    assert "<title>Week 1 &amp; 2</title>" in page.read_text(encoding="utf-8")
    assert pages_in(export("a.pdf", folder)) == 2


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["-o", "a.png"], "one .html or .pdf file"),
        (["-o", "a.pdf", "--steps"], "without --steps"),
        (["-o", "a.pdf", "--at", "1"], "--at goes with one lesson"),
        (["-o", "a.pdf", "--size", "900x900"], "A4"),
        (["-o", "a.html"], "3.json"),
    ],
)
def test_what_a_folder_cannot_do_is_refused(folder, monkeypatch, capsys, options, cause):
    (folder / "3.json").write_text("{")
    monkeypatch.chdir(folder)
    assert main(["export", str(folder), *options]) == 2
    assert cause in capsys.readouterr().err
    assert not list(folder.glob("a.*"))


def test_the_dialog_exports_the_open_course(ui, folder, tmp_path):
    ui.window.course.begin(folder)
    ui.settle()
    ui.keys("Ctrl+E")
    ui.choose("What to export", COURSE_PAGE)
    ui.will_save_to(tmp_path / "own")
    ui.dialog.accept()
    ui.settle()
    assert len(book_in(tmp_path / "own.html")["lessons"]) == 2


def test_the_dialog_offers_the_built_in_course_only_once_it_is_open(ui, tmp_path):
    ui.keys("Ctrl+E")
    assert ui.control("What to export", ui.dialog).findText(COURSE_HANDOUT.title) == -1
    ui.dialog.reject()
    ui.window.course.begin()
    ui.settle()
    ui.window.export()
    ui.choose("What to export", COURSE_HANDOUT)
    ui.will_save_to(tmp_path / "built-in")
    ui.dialog.accept()
    ui.settle()
    assert pages_in(tmp_path / "built-in.pdf") == len(lessons_in(COURSE))


def test_svg_goes_back_to_the_outer_clip_after_an_inner_one(qapp):
    def paint(qt_painter):
        painter = Painter(qt_painter, LIGHT, vector=True)
        with painter.clipped(QRectF(0, 0, 200, 200)):
            with painter.clipped(QRectF(0, 0, 50, 50)):
                painter.text((10, 20), "inner")
            painter.text((10, 150), "outer")

    svg = ElementTree.fromstring(painted_svg((300, 300), paint))
    [group] = [
        g for g in svg.iterfind(".//{*}g[@clip-path]") if "outer" in map(str.strip, g.itertext())
    ]
    outline = svg.find(f".//{{*}}clipPath[@id='{group.get('clip-path')[5:-1]}']/{{*}}path").get("d")
    bottom = max(float(y) for y in re.findall(r",([\d.]+)", outline))
    _, _, _, scale, _, shift = map(float, group[0].get("transform")[7:-1].split(","))
    assert scale * float(group.find(".//{*}text").get("y")) + shift < bottom


PRESS_KEYS = """<script>
const seen = [];
new MutationObserver((_, observer) => {
  observer.disconnect();
  for (const key of ["ArrowRight", "PageDown", "ArrowLeft", "End", "3", "Home", "n"]) {
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    seen.push(document.getElementById("place").textContent);
  }
  seen.push(document.querySelector("#picture text").textContent);
  console.log(`SEEN ${btoa(JSON.stringify(seen))}`);
}).observe(document.getElementById("picture"), { childList: true });
</script>"""


@pytest.mark.skipif(not shutil.which("chromium"), reason="Chromium is not installed")
def test_a_browser_steps_through_the_page(export, folder, tmp_path):
    page = export("a.html", folder)
    page.write_text(page.read_text(encoding="utf-8") + PRESS_KEYS, encoding="utf-8")
    flags = shlex.split(
        "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
        "--disable-component-update --disable-sync --enable-logging=stderr"
    )
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        flags.append("--no-sandbox")
    command = ["chromium", *flags, f"--user-data-dir={tmp_path / 'profile'}", page.as_uri()]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as browser:
        patience = threading.Timer(120, browser.kill)
        patience.start()
        log = next((line for line in browser.stderr if b":CONSOLE" in line), b"")
        patience.cancel()
        browser.terminate()
    seen = json.loads(base64.b64decode(re.search(rb'SEEN ([^"]+)', log)[1]))
    updates = ["Update 1 of 3", "Update 2 of 3", "Update 1 of 3", "End"]
    assert seen == [*updates, "Epoch 3 of 3", "Epoch 0 of 3", "Update 0 of 3", MARKUP]


def test_each_lesson_of_a_web_page_knows_its_chapter(export, folder):
    write_lesson(replace(example("hagan"), chapter="Later"), folder / "5.json")
    lessons = book_in(export("tour.html", folder))["lessons"]
    assert [lesson["chapter"] for lesson in lessons] == ["", "Later", "Later"]


def test_the_charts_curves_are_not_filled(export):
    path = export("a.svg", "--example", "clouds", "--figure", "chart", "--step-by", "epoch")
    svg = ElementTree.parse(path)
    groups = [g for g in svg.iterfind(".//{*}g[@fill]") if g.find("{*}path") is not None]
    assert len(groups) >= 2
    assert {group.get("fill") for group in groups} == {"none"}
