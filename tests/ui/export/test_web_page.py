import base64
import html
import json
import re
import zlib
from dataclasses import replace
from functools import partial
from itertools import accumulate
from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtCore import QRectF

from perceptron_gui.cli import main
from perceptron_gui.files.lessons.folders import COURSE, example, lessons_in
from perceptron_gui.files.lessons.lesson import Lesson, View
from perceptron_gui.files.lessons.lesson_file import write_lesson
from perceptron_gui.learning.data.dataset import Dataset
from perceptron_gui.learning.progress import ignore_progress
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.learning.settings import Settings
from perceptron_gui.ui.export import export_file, web_page, web_pictures
from perceptron_gui.ui.export.formats import COURSE_FORMATS, Request, format_for
from perceptron_gui.ui.export.pictures import painted_svg
from perceptron_gui.ui.export.web_pictures import TagTable
from perceptron_gui.ui.export.web_steps import Allowance, counts_to_show
from perceptron_gui.ui.export.web_text import prose_html
from perceptron_gui.ui.figures.drawing.painter import Painter
from perceptron_gui.ui.theme import LIGHT

MARKUP = "</script><b>&amp; $book"
COURSE_PAGE, COURSE_HANDOUT = COURSE_FORMATS[:2]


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


def picture(book, jumps):
    tags = "".join(book["tags"][index] for index in accumulate(jumps))
    return ElementTree.fromstring(f'<svg xmlns:xlink="xlink">{tags}</svg>')


def words_in(svg):
    return " ".join(" ".join(text.text for text in svg.iter("text")).split())


def text_of(markup):
    text = html.unescape(re.sub("<[^>]*>", "", markup))
    return " ".join(re.sub("[\u200e\u2060]", "", text).split())


def page_of(lesson, folder):
    """The page's data, and the notes for the user."""
    path = folder / "a.html"
    request = Request(path, format_for(path))
    notes = export_file(lesson, Run(lesson.problem()), request, ignore_progress)
    return book_in(path), notes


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
            shown = text_of(step["standing"] + step["outcome"])
            for words in (shown, step["description"]):
                assert f"Misclassified {frame.misclassified} of 3" in words
                assert f"Epoch {frame.epoch} · {frame.updates} update" in words
                assert ("Converged" in words) == (step is steps[-1])
    seventh = lesson["steps"]["update"][7]
    for words in (text_of(seventh["arithmetic"]), seventh["description"]):
        assert "= (1, 1)" in words
        assert "b = −2 − 1 = −3" in words
    assert "(1, 1)" in words_in(picture(book, seventh["figures"][0]))
    assert "new w" in words_in(picture(book, seventh["vector_sum"]))
    assert not any(lesson["thinning"].values())


def test_a_kept_picture_has_the_shapes_and_clips_that_qt_drew(qapp):
    def shapes(element, clips, clip=None):
        for child in element:
            kind = child.tag.rpartition("}")[2]
            if kind in ("circle", "text", "rect"):
                yield kind, child.get("cx"), child.text, element.get("fill"), clip
            elif kind == "g":
                yield from shapes(child, clips, clips.get(child.get("clip-path"), clip))

    def drawn(svg):
        clips = {
            f"url(#{clip.get('id')})": [
                int(float(n)) for n in re.findall(r"[\d.]+", clip[0].get("d"))
            ]
            for clip in svg.iterfind(".//{*}clipPath")
        }
        return list(shapes(svg, clips))

    def paint(colour, qt_painter):
        painter = Painter(qt_painter, LIGHT, vector=True)
        painter.circle((1, 2), 3, None, fill=colour)
        for side in (50, 80, 50):
            with painter.clipped(QRectF(0, 0, side, side)):
                painter.text((10, 20), f"<g {side}")
                painter.circle((side, 2), 3, None, fill=colour)
        painter.block(QRectF(0, 0, 5, 5), colour)

    tags = TagTable()
    for colour in ("#ff0000", "#0000ff"):
        svg = painted_svg((100, 100), partial(paint, colour))
        jumps = tags.add_picture(svg)
        kept = drawn(picture({"tags": tags.kept}, jumps))
        assert len(kept) == 8
        assert kept == drawn(ElementTree.fromstring(svg))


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
    [page] = book["lessons"]
    assert [box["heading"] for box in page["boxes"]] == ["", "", "Neuron", "Weight space"]
    for jumps in page["steps"]["update"][30]["figures"]:
        widths = [float(text.get("textLength")) for text in picture(book, jumps).iter("text")]
        assert min(widths) > 0


def test_names_and_texts_stay_text(qapp, tmp_path):
    lesson = example("hagan")
    dataset = replace(lesson.dataset, feature_names=("<i>x", "y"), class_names=("<no>", "a&b"))
    texts = dict.fromkeys(["title", "caption", "notes", "task", "credit"], MARKUP)
    lesson = replace(lesson, dataset=dataset, settings=Settings(multiclass="argmax"))
    book, _ = page_of(replace(lesson, **texts, chapter="\udc80"), tmp_path)
    page, [shown] = (tmp_path / "a.html").read_text(encoding="utf-8"), book["lessons"]
    assert "<title>&lt;/script&gt;&lt;b&gt;&amp;amp; $book" in page
    assert page.count("</script>") == 2
    assert not re.search("https?:", page)
    assert {name: text_of(text) for name, text in shown["texts"].items()} == texts
    step = shown["steps"]["sample"][2]
    words = words_in(picture(book, step["figures"][0]))
    assert all(text in words for text in ("<i>x", "<no>", "a&b"))
    assert all("<no>" in text_of(step[part]) for part in ("arithmetic", "outcome"))


def test_notes_keep_line_breaks_and_prices_and_have_their_maths_typeset(qapp):
    notes = prose_html("$5 or $6\nIf $a<b$ then\n$$x^2$$\nand $\\nothing$", Lesson().problem())
    assert re.findall('class="([^"]*)" role="img" aria-label="([^"]*)"', notes) == [
        ("formula", "a&lt;b"),
        ("formula displayed", "x^2"),
    ]
    assert re.sub("<span.*?</span>", "□", notes) == "$5 or $6\nIf □ then□and $\\nothing$"
    assert "currentColor" in notes


@pytest.mark.parametrize("name", ["cs188", "noisy"])
def test_a_long_run_has_its_first_steps_in_every_unit_and_says_where_it_is_thinned(export, name):
    [lesson] = book_in(export("a.html", "--example", name))["lessons"]
    run = Run(example(name).problem()).finish()
    for unit, word in (("sample", "point"), ("update", "update")):
        steps = lesson["steps"][unit]
        assert [step["count"] for step in steps[:31]] == list(range(31))
        assert all("Score" in step["arithmetic"] for step in steps[1:31])
        assert steps[-1]["position"] == run.length("sample")
        assert lesson["thinning"][unit] == (
            f"This page has {word}s 1 to 30, and then only 10 of the other "
            f"{run.length(unit) - 30:,}."
        )


def test_a_thinned_run_keeps_the_step_that_its_lesson_opens_at():
    run = Run(example("narrow").problem()).finish()
    counts = counts_to_show(run, "update", Allowance(100, 30, 5), run.position_of("update", 33))
    assert counts[:32] == [*range(31), 33]
    assert counts[-2:] == [run.updates, run.updates + 1]
    assert len(counts) == 38


def test_the_file_of_a_very_large_lesson_is_left_out_and_the_author_is_told(
    qapp, tmp_path, monkeypatch
):
    monkeypatch.setattr(web_page, "MOST_NUMBERS_OFFERED", 5)
    book, notes = page_of(replace(example("li-hang"), task="Drag."), tmp_path)
    assert book["lessons"][0]["file"] == ""
    assert "too many points" in notes


def test_a_page_of_a_plain_table_does_not_give_its_rows_away(qapp, tmp_path):
    book, _ = page_of(Lesson(example("li-hang").dataset), tmp_path)
    assert book["lessons"][0]["file"] == ""


def test_one_figure_alone_has_the_shape_asked_for_and_no_other_words(export):
    path = export("a.html", "--example", "hagan", "--figure", "chart", "--size", "400x800")
    [lesson] = book_in(path)["lessons"]
    [box], step = lesson["boxes"], lesson["steps"]["update"][1]
    assert box["height"] == 2 * box["width"]
    assert (step["standing"], step["arithmetic"], len(step["figures"])) == ("", "", 1)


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


def test_a_lesson_with_no_points_has_steps_only_for_a_figure_that_needs_none(qapp, tmp_path):
    [words] = page_of(Lesson(title="Losses"), tmp_path)[0]["lessons"]
    assert (words["steps"], words["boxes"]) == ({}, [])
    view = View(focus="losses", small_plot=False, chart=False)
    book, _ = page_of(Lesson(title="Losses", view=view), tmp_path)
    [step] = book["lessons"][0]["steps"]["epoch"]
    assert "hinge" in words_in(picture(book, step["figures"][0])).lower()


def test_a_figure_that_a_slide_leaves_out_still_gets_its_results(qapp, tmp_path):
    def last_words(**view):
        lesson = replace(example("hagan"), view=View(small_plot=False, **view))
        book, _ = page_of(lesson, tmp_path)
        return words_in(picture(book, book["lessons"][0]["steps"]["epoch"][-1]["figures"][-1]))

    both = frozenset({"neuron", "convergence"})
    assert last_words(shown=both, front="neuron") == last_words(shown=both, front="convergence")


@pytest.mark.parametrize("settings", [Settings(), Settings(learner="adaline", batch=2, epochs=3)])
def test_a_picture_that_two_units_share_is_right_for_both(tmp_path, monkeypatch, settings):
    def pictures():
        book, _ = page_of(lesson, tmp_path)
        steps = [step for unit in book["lessons"][0]["steps"].values() for step in unit]
        return [
            [ElementTree.tostring(picture(book, jumps)) for jumps in step["figures"]]
            for step in steps
        ]

    view = View(unit="update", shown=frozenset({"chart", "neuron", "weights", "losses"}))
    lesson = replace(example("hagan"), settings=settings, view=view)
    shared = pictures()
    monkeypatch.setattr(web_pictures, "_what_shows", lambda figure, scene: object())
    assert len(shared[0]) == 5
    assert shared == pictures()
