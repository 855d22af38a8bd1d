"""Writes a lesson or a course as one HTML file that a browser plays offline.

Each step's figures are painted here as SVG, and its words are written as HTML. The page's style
sheet lays them out for the screen, and its script, assets/web/page.js, only turns through them.
"""

import base64
import html
import json
import re
import zlib
from dataclasses import dataclass, field, replace
from string import Template

from perceptron_gui.files.disk import replacing
from perceptron_gui.files.lessons.folders import ASSETS
from perceptron_gui.files.lessons.lesson import Lesson
from perceptron_gui.files.lessons.lesson_file import encoded_lesson
from perceptron_gui.learning.runs.run import STEP_UNITS, StepUnit
from perceptron_gui.ui.export.formats import Export
from perceptron_gui.ui.export.rendering import scene_of
from perceptron_gui.ui.export.web_pictures import Box, Picture, StepPainter, TagTable
from perceptron_gui.ui.export.web_steps import allowance_for, counts_to_show, place_in, thinning
from perceptron_gui.ui.export.web_text import arithmetic_html, count_html, outcome_html, prose_html
from perceptron_gui.ui.figures.background import ResultCache
from perceptron_gui.ui.figures.catalogue import FIGURES, main_figure, open_figures
from perceptron_gui.ui.figures.description import as_sentences, step_parts
from perceptron_gui.ui.figures.drawing.lettering import text_family
from perceptron_gui.ui.figures.plot.layers.update_sum import has_sums
from perceptron_gui.ui.figures.plot.plot import Plot
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.theme import THEMES
from perceptron_gui.wording.formulas import equations
from perceptron_gui.wording.numbers import counted
from perceptron_gui.wording.outcomes import ending
from perceptron_gui.wording.verdicts import headline

UNTITLED = "A perceptron learns"
MOST_NUMBERS_OFFERED = 200_000  # in the points of a lesson file: about 2 MB of the page
_TEXTS = "title", "caption", "credit", "notes", "task"


@dataclass(frozen=True)
class PageStep:
    """One step of a run. The `description` is spoken, and the three texts after it are HTML."""

    count: int  # the steps done
    position: int  # the visits done
    place: str
    description: str
    standing: str
    arithmetic: str
    outcome: str
    figures: list[Picture]
    vector_sum: Picture | None


@dataclass
class PageLesson:
    """One lesson. It opens at `position` and steps by `unit`. A slide of text has no `steps`."""

    title: str
    chapter: str
    texts: dict[str, str]  # as HTML
    unit: StepUnit
    position: int
    speed: float | None
    about: str = ""  # its points, if it has any, for a screen reader
    file_name: str = ""
    file: str = ""  # the lesson as the app saves it
    boxes: list[Box] = field(default_factory=list)
    steps: dict[StepUnit, list[PageStep]] = field(default_factory=dict)
    thinning: dict[StepUnit, str] = field(default_factory=dict)


@dataclass(frozen=True)
class PageData:
    """All that the page's script reads. It is put into the file as JSON."""

    font: str
    tags: list[str]
    lessons: list[PageLesson]


def write_web_page(export: Export) -> None:
    with replacing(export.path) as file:
        tags = TagTable()
        lessons = [_page_lesson(part, tags) for part in export.for_each_lesson()]
        page = PageData(text_family(), tags.kept, lessons)
        file.write(_page_html(page, export).encode(errors="replace"))
    if thinned := [lesson for lesson in lessons if lesson.thinning.get(lesson.unit)]:
        export.notes.append(
            f"The run was thinned in {counted(len(thinned), 'lesson')}, and the page says where."
            if export.course
            else f"The run was thinned. {thinned[0].thinning[thinned[0].unit]}"
        )


def _page_html(page: PageData, export: Export) -> str:
    """The whole file. The data is in base 64, so no text of the user's can end its element."""
    theme = THEMES[export.theme]
    data = json.dumps(page, default=vars, separators=(",", ":"))
    return Template(_asset("page.html")).substitute(
        vars(theme),
        title=html.escape(export.course.title if export.course else page.lessons[0].title),
        style=_asset("page.css"),
        script=_asset("page.js"),
        book=base64.b64encode(zlib.compress(data.encode(), level=4)).decode(),
        scheme=export.theme,
        highlight=theme.classes[0],
    )


def _asset(name: str) -> str:
    return (ASSETS / "web" / name).read_text(encoding="utf-8")


def _page_lesson(export: Export, tags: TagTable) -> PageLesson:
    lesson, view, problem = export.lesson, export.lesson.view, export.run.problem
    texts = {name: prose_html(getattr(lesson, name), problem) for name in _TEXTS}
    title = lesson.title or UNTITLED
    page = PageLesson(title, lesson.chapter, texts, view.unit, lesson.position, view.speed)
    if len(lesson.dataset):
        page.about = _about(lesson)
    # Some figures, such as the losses, need no points.
    if len(lesson.dataset) or export.figure or _main_figure_at_start(export) != Plot.name:
        _add_steps(page, export, tags)
    # A table of data has no such text, and its rows are not given away with a picture of them.
    if lesson.task or (len(lesson.dataset) and (lesson.caption or lesson.notes)):
        _add_file(page, export)
    return page


def _main_figure_at_start(export: Export) -> str:
    return main_figure(Scene(export.run, export.run.frame(0), export.lesson, THEMES[export.theme]))


def _add_steps(page: PageLesson, export: Export, tags: TagTable) -> None:
    run, lesson = export.run.finish(export.progress), export.lesson
    plan = {}
    for unit in STEP_UNITS:
        allowance = allowance_for(unit == page.unit, in_course=bool(export.course))
        plan[unit] = counts_to_show(run, unit, allowance, page.position)
    scene = scene_of(export, lesson, run.frame(0), ResultCache())
    painter = StepPainter(tags, scene, replace(scene, frame=run.last_frame()), export)
    page.boxes, with_words = painter.boxes, bool(page.about) and not export.figure
    for unit, counts in plan.items():
        page.thinning[unit], page.steps[unit] = thinning(run, unit, counts), []
        scene = replace(scene, lesson=replace(lesson, view=replace(lesson.view, unit=unit)))
        for count in counts:
            export.progress(sum(map(len, page.steps.values())) / sum(map(len, plan.values())))
            scene = replace(scene, frame=run.frame(run.position_of(unit, count)))
            scene = painter.with_results(scene, export.progress)
            page.steps[unit].append(_page_step(scene, count, painter, with_words))


def _page_step(scene: Scene, count: int, painter: StepPainter, with_words: bool) -> PageStep:
    arithmetic = arithmetic_html(scene) if with_words else ""
    return PageStep(
        count,
        scene.frame.position,
        place_in(scene.run, scene.view.unit, count),
        description(scene),
        count_html(scene) if with_words else "",
        arithmetic,
        outcome_html(scene) if with_words else "",
        painter.figures(scene),
        painter.vector_sum(scene) if arithmetic and has_sums(scene.problem) else None,
    )


def _add_file(page: PageLesson, export: Export) -> None:
    """Let the reader save the lesson and open it in the app."""
    if export.lesson.dataset.points.size > MOST_NUMBERS_OFFERED:
        export.notes.append(f"“{page.title}” has too many points for the page to offer its file.")
        return
    words = re.findall(r"\w+", page.title.lower())
    page.file_name = f"{'-'.join(words)[:60] or 'lesson'}.json"
    page.file = b"".join(encoded_lesson(export.lesson)).decode()


def _about(lesson: Lesson) -> str:
    points = counted(len(lesson.dataset), "point")
    return f"A plot of {points} in the classes {', '.join(lesson.dataset.class_names)}."


def description(scene: Scene) -> str:
    """What a screen reader says for one step."""
    frame, problem = scene.frame, scene.problem
    if not len(problem.train):
        return "There are no points."
    parts = step_parts(scene)
    if not scene.no_line_yet:
        parts += equations(problem, frame.reported, scene.bias)
    parts.append(ending(frame))
    if scene.verdict and scene.shows("verdict"):
        parts.append(headline(scene.verdict))
    names = dict.fromkeys([main_figure(scene), *open_figures(scene.view)])
    figures = [FIGURES[name]() for name in names]
    parts += [figure.description(scene) for figure in figures if figure.applies(scene)]
    return as_sentences(parts)
