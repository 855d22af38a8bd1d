"""All that a web page shows, as the data that its script (assets/web/page.js) turns through."""

from dataclasses import dataclass, replace

from PySide6.QtGui import QFont, QFontInfo

from perceptron_gui.learning.runs.run import StepUnit
from perceptron_gui.ui.export.contract import Export
from perceptron_gui.ui.export.scenes import scene_of
from perceptron_gui.ui.export.web import words
from perceptron_gui.ui.export.web.pictures import Pictures, Tags
from perceptron_gui.ui.export.web.steps import counts_to_show, units_on_offer
from perceptron_gui.ui.figures.background import ResultCache

UNTITLED = "A perceptron learns"


@dataclass(frozen=True)
class Step:
    position: int  # the visits done
    place: str
    description: str
    wide: list[int]  # a picture, as jumps through the book's tags
    tall: list[int]


@dataclass(frozen=True)
class DrawnLesson:
    """It opens at `position`, stepping by `unit`."""

    title: str
    chapter: str
    about: str
    unit: StepUnit
    position: int
    speed: float | None
    steps: dict[StepUnit, list[Step]]


@dataclass(frozen=True)
class Book:
    font: str
    tags: list[str]
    lessons: list[DrawnLesson]


def book_of(export: Export, most_steps: int) -> Book:
    tags = Tags()
    lessons = [_drawn(part, tags, most_steps) for part in export.for_each_lesson()]
    return Book(QFontInfo(QFont()).family(), tags.kept, lessons)


def _drawn(export: Export, tags: Tags, most_steps: int) -> DrawnLesson:
    lesson, view = export.lesson, export.lesson.view
    run, title = export.run.finish(export.progress), lesson.title or UNTITLED
    if run.length(view.unit) > most_steps:
        export.notes.append(
            f"In “{title}”, {run.length(view.unit):,} {view.unit}s were thinned to {most_steps}."
        )
    plan = {unit: counts_to_show(run, unit, most_steps) for unit in units_on_offer(run, view.unit)}
    steps: dict[StepUnit, list[Step]] = {unit: [] for unit in plan}
    results = ResultCache()
    for unit, counts in plan.items():
        in_unit = replace(lesson, view=replace(view, unit=unit))
        pictures = Pictures(tags, export.size, export.figure)
        for count in counts:
            export.progress(sum(map(len, steps.values())) / sum(map(len, plan.values())))
            position = run.position_of(unit, count)
            scene = scene_of(export, in_unit, run.frame(position), results)
            results = scene.results
            place, description = words.place_in(run, unit, count), words.description(scene)
            step = Step(position, place, description, pictures.wide(scene), pictures.tall(scene))
            steps[unit].append(step)
    about = words.about(lesson)
    return DrawnLesson(title, lesson.chapter, about, view.unit, lesson.position, view.speed, steps)
