"""Chooses the scenes of an export, and hands them to the right writer."""

import math
from collections.abc import Iterator
from dataclasses import replace

from perceptron_gui.files.atomic import replacing
from perceptron_gui.files.lesson import Lesson
from perceptron_gui.learning.analysis import analyse
from perceptron_gui.learning.progress import Progress
from perceptron_gui.learning.training.run import Run
from perceptron_gui.ui.app import application
from perceptron_gui.ui.export import FILMS, Request, films, stills
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.theme import THEMES

MOST_FRAMES, MOST_PAGES = 300, 1000
_LONGEST_FILM_SECONDS = 40


def export_picture(lesson: Lesson, run: Run, request: Request, progress: Progress) -> str:
    application()
    problem, ending = run.problem, request.ending
    wanted = lesson.view.shown & {"verdict", "proof", "hulls"} and run.rows
    analysis = analyse(problem, progress, "hulls" in lesson.view.shown) if wanted else None
    series = request.steps or ending in FILMS
    run.finish(progress, math.inf if series or request.at_end else lesson.position)
    note = ""
    if series:
        unit = "update" if request.steps else lesson.view.unit
        lesson = replace(lesson, view=replace(lesson.view, unit=unit))
        most = MOST_PAGES if request.steps else MOST_FRAMES
        # By update, a film takes one more step, to show how the run ends.
        total = run.length(unit) + (unit == "update" and not request.steps)
        shown = min(total, most - 1)
        goals = [(unit, total * index // (shown or 1)) for index in range(shown + 1)]
        if shown < total:
            what = "pages" if request.steps else "frames"
            note = f"The run’s {run.length(unit):,} {unit}s were thinned evenly to {most:,} {what}."
    else:
        goals = [("sample", run.length("sample") if request.at_end else lesson.position)]

    def scenes() -> Iterator[Scene]:
        for index, goal in enumerate(goals):
            progress(index / len(goals))
            frame = run.frame(run.position_of(*goal))
            yield Scene(frame, lesson, THEMES[request.theme], analysis, standalone=True)

    pace = min(1 / (lesson.view.speed or 1e9), _LONGEST_FILM_SECONDS / len(goals), 2)
    with replacing(request.path) as file:
        if ending in FILMS:
            write = films.write_gif if ending == ".gif" else films.write_mp4
            write(scenes(), request.size, max(pace, 0.04), file)
        else:
            stills.WRITERS[ending](scenes(), request.size, file)
    return note
