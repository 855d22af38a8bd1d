"""Writes a lesson or a course as one HTML file that a browser plays offline.

Every step is painted here as SVG. The page's script, assets/web/page.js, only turns through them.
"""

import base64
import html
import json
import math
import re
import zlib
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise
from string import Template

from PySide6.QtGui import QFont, QFontInfo

from perceptron_gui.files.disk import replacing
from perceptron_gui.files.lessons.folders import ASSETS
from perceptron_gui.files.lessons.lesson import Lesson
from perceptron_gui.learning.runs.run import Run, StepUnit
from perceptron_gui.ui.export.formats import Export, Size, ThemeName
from perceptron_gui.ui.export.pictures import painted_svg
from perceptron_gui.ui.export.rendering import Renderer, figure_for, scene_of
from perceptron_gui.ui.export.web_steps import (
    MOST_IN_A_COURSE,
    MOST_STEPS,
    counts_to_show,
    refuse_a_long_run,
    units_on_offer,
)
from perceptron_gui.ui.figures.background import ResultCache
from perceptron_gui.ui.figures.catalogue import FIGURES, main_figure, open_figures
from perceptron_gui.ui.figures.description import as_sentences, step_parts
from perceptron_gui.ui.figures.drawing.lettering import maths_family, maths_width, text_width
from perceptron_gui.ui.figures.figure import Figure
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.figures.stage.column import Column
from perceptron_gui.ui.gui_thread import in_gui_thread
from perceptron_gui.ui.theme import THEMES
from perceptron_gui.wording.formulas import equations
from perceptron_gui.wording.numbers import counted
from perceptron_gui.wording.outcomes import ending
from perceptron_gui.wording.settings import STEP_NAMES
from perceptron_gui.wording.verdicts import headline

UNTITLED = "A perceptron learns"
_PHONE_WIDTH = 390
_ENDLESS = 10_000  # a height that no column reaches
_BODY = re.compile(r"<defs>.*</g>", re.DOTALL)
_EMPTY_GROUP = re.compile(r"<g [^>]*>\s*</g>")
# Where the font lacks an invisible mark, as Inter does, Qt writes it as a text of its own.
_ONLY_MARKS = re.compile(r"<text [^>]*>[\N{LEFT-TO-RIGHT MARK}\N{WORD JOINER}]+</text>")
_TAG = re.compile(r"<[^<]*")  # with any text that follows it
_FONT_FAMILY = re.compile(r'\sfont-family="[^"]*"')
_TEXT = re.compile(r'(<text [^>]*font-size="([\d.]+)" font-weight="(\d+)"[^>]*)>(.*)', re.DOTALL)


@dataclass(frozen=True)
class PageStep:
    """One step of a run: its words, and its pictures for a wide screen and for a phone."""

    position: int  # the visits done
    place: str
    description: str
    wide: list[int]  # a picture, as jumps through the page's tags
    tall: list[int]


@dataclass(frozen=True)
class PageLesson:
    """One lesson with its steps. It opens at `position`, and steps by `unit`."""

    title: str
    chapter: str
    about: str
    unit: StepUnit
    position: int
    speed: float | None
    steps: dict[StepUnit, list[PageStep]]


@dataclass(frozen=True)
class PageData:
    """All that the page's script reads. It is put into the file as JSON."""

    font: str
    tags: list[str]
    lessons: list[PageLesson]


class TagTable:
    """Keeps each distinct SVG tag once, because most of a picture is the same in the next.

    A picture is then a list of jumps through `kept`. Most jumps are 1, which compresses well.
    """

    def __init__(self) -> None:
        self.kept: list[str] = []
        self._places: dict[str, int] = {}

    def add_picture(self, svg: str, size: Size) -> list[int]:
        body = _EMPTY_GROUP.sub("", _ONLY_MARKS.sub("", _BODY.findall(svg)[0]))
        tags = _TAG.findall(f'<svg viewBox="0 0 {size[0]} {size[1]}">{body}</svg>')
        for tag in tags:
            if tag not in self._places:
                self._places[tag] = len(self.kept)
                self.kept.append(_for_any_font(tag))
        places = [0, *(self._places[tag] for tag in tags)]
        return [place - last for last, place in pairwise(places)]


class StepPainter:
    """Paints the steps of one run, for a wide screen and for a phone."""

    def __init__(self, tags: TagTable, size: Size, figure_name: str | None) -> None:
        self._tags, self._size, self._figure_name = tags, size, figure_name
        self._renderer, self._column = Renderer(size, figure_name), Column()

    @in_gui_thread
    def wide(self, scene: Scene) -> list[int]:
        svg = painted_svg(self._size, partial(self._renderer.paint, scene=scene, vector=True))
        return self._tags.add_picture(svg, self._size)

    @in_gui_thread
    def tall(self, scene: Scene) -> list[int]:
        if self._figure_name is None:
            svg = _at_life_size(self._column, scene, _ENDLESS)
            height = math.ceil(self._column.least_height)
        else:
            figure = figure_for(self._figure_name, scene)
            height = math.ceil(max(figure.height_at(_PHONE_WIDTH, scene), _PHONE_WIDTH))
            svg = _at_life_size(figure, scene, height)
        return self._tags.add_picture(svg, (_PHONE_WIDTH, height))


def write_web_page(export: Export) -> None:
    course = export.course
    if not course:
        refuse_a_long_run(export.run, export.lesson.view.unit, export.progress)
    with replacing(export.path) as file:
        page = _page_data(export, MOST_IN_A_COURSE if course else MOST_STEPS)
        title = course.title if course else page.lessons[0].title
        file.write(_page_html(page, title, export.theme).encode(errors="replace"))


def _page_html(page: PageData, title: str, theme_name: ThemeName) -> str:
    """The whole file. The data is in base 64, so no text of the user's can end its element."""
    theme = THEMES[theme_name]
    data = json.dumps(page, default=vars, separators=(",", ":"))
    return Template(_asset("page.html")).substitute(
        title=html.escape(title),
        style=_asset("page.css"),
        script=_asset("page.js"),
        book=base64.b64encode(zlib.compress(data.encode())).decode(),
        scheme=theme_name,
        paper=theme.paper,
        panel=theme.panel,
        button=theme.button,
        text=theme.text,
        muted=theme.muted,
        highlight=theme.classes[0],
    )


def _asset(name: str) -> str:
    return (ASSETS / "web" / name).read_text(encoding="utf-8")


def _page_data(export: Export, most_steps: int) -> PageData:
    tags = TagTable()
    lessons = [_drawn(part, tags, most_steps) for part in export.for_each_lesson()]
    return PageData(QFontInfo(QFont()).family(), tags.kept, lessons)


def _drawn(export: Export, tags: TagTable, most_steps: int) -> PageLesson:
    lesson, view = export.lesson, export.lesson.view
    run, title = export.run.finish(export.progress), lesson.title or UNTITLED
    if run.length(view.unit) > most_steps:
        export.notes.append(
            f"In “{title}”, {run.length(view.unit):,} {STEP_NAMES[view.unit]}s "
            f"were thinned to {most_steps}."
        )
    plan = {unit: counts_to_show(run, unit, most_steps) for unit in units_on_offer(run, view.unit)}
    steps: dict[StepUnit, list[PageStep]] = {unit: [] for unit in plan}
    results = ResultCache()
    for unit, counts in plan.items():
        in_unit = replace(lesson, view=replace(view, unit=unit))
        pictures = StepPainter(tags, export.size, export.figure)
        for count in counts:
            export.progress(sum(map(len, steps.values())) / sum(map(len, plan.values())))
            position = run.position_of(unit, count)
            scene = scene_of(export, in_unit, run.frame(position), results)
            results = scene.results
            place, spoken = _place_in(run, unit, count), description(scene)
            step = PageStep(position, place, spoken, pictures.wide(scene), pictures.tall(scene))
            steps[unit].append(step)
    about = _about(lesson)
    return PageLesson(title, lesson.chapter, about, view.unit, lesson.position, view.speed, steps)


def _place_in(run: Run, unit: StepUnit, count: int) -> str:
    if count > run.length(unit):
        return "End"
    return f"{STEP_NAMES[unit].capitalize()} {count:,} of {run.length(unit):,}"


def _about(lesson: Lesson) -> str:
    dataset = lesson.dataset
    points = f"A plot of {counted(len(dataset), 'point')}"
    classes = f"{points} in the classes {', '.join(dataset.class_names)}"
    return as_sentences([lesson.caption, lesson.credit, classes])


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


def _at_life_size(figure: Figure, scene: Scene, height: int) -> str:
    size = _PHONE_WIDTH, height
    return painted_svg(size, partial(figure.paint, size=size, zoom=1, scene=scene, vector=True))


def _for_any_font(tag: str) -> str:
    """A text is held to the width that it had here, so the reader's font can't make it overlap."""
    is_maths = f'font-family="{maths_family()}"' in tag
    tag = _FONT_FAMILY.sub(' font-family="serif"' if is_maths else "", tag)
    text = _TEXT.fullmatch(tag)
    if not text:
        return tag
    opening, size, weight, words = text.groups()
    plain, pixels = html.unescape(words), round(float(size))
    if is_maths:
        width = maths_width(plain, pixels, italic='font-style="italic"' in opening)
    else:
        width = text_width(plain, pixels, bold=int(weight) > 400)
    return f'{opening} textLength="{width:.1f}" lengthAdjust="spacingAndGlyphs">{words}'
