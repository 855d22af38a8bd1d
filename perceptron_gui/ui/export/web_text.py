"""The words of a web page as HTML, which reflows on a phone. Users' text stays text."""

import html
import re
from collections.abc import Mapping
from itertools import groupby

from perceptron_gui.learning.progress import ignore_progress
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.figures.stage.maths import (
    MATHS,
    STAND_IN_COLOUR,
    Formula,
    displayed,
    formulas_in,
)
from perceptron_gui.wording.arithmetic import batch_explanations, explanations
from perceptron_gui.wording.formulas import equations
from perceptron_gui.wording.outcomes import ending, held_out_count, loss_line, progress_line
from perceptron_gui.wording.rich_text import GAP, Span, Style, as_html
from perceptron_gui.wording.verdicts import foretells_the_run, headline

_LOOKS: Mapping[Style, str] = {
    "words": "font:var(--words);color:var(--muted)",
    "point": "color:var(--accent)",
}
_PHONE_LINE = 24  # characters of maths


def prose_html(text: str, problem: Problem) -> str:
    """A lesson's text, with its `$…$` typeset. The style sheet keeps its line breaks."""
    text = text.strip()
    formulas = formulas_in(problem, text).compute(ignore_progress)
    pieces, done = [], 0
    for match in MATHS.finditer(text):
        before, is_displayed = text[done : match.start()], match[1] == "$$"
        key = displayed(match[2]) if is_displayed else match[2]
        if key not in formulas:
            continue
        pieces.append(_plain(before.rstrip() if is_displayed else before))
        pieces.append(_formula_html(formulas[key], match[2], is_displayed))
        # A displayed formula has a line to itself already.
        done = len(text) - len(text[match.end() :].lstrip()) if is_displayed else match.end()
    return "".join([*pieces, _plain(text[done:])])


def _plain(text: str) -> str:
    return html.escape(text.replace("\\$", "$"))


def _formula_html(formula: Formula, latex: str, is_displayed: bool) -> str:
    drawing = re.sub(
        r' xmlns(:\w+)?="[^"]*"', "", formula.svg.replace(STAND_IN_COLOUR, "currentColor")
    )
    return (
        f'<span class="formula{" displayed" if is_displayed else ""}" role="img" '
        f'aria-label="{html.escape(latex)}" '
        f'style="width:{formula.width:.3f}em;vertical-align:{-formula.descent:.3f}em">'
        f"{drawing}</span>"
    )


def count_html(scene: Scene) -> str:
    """How the run stands: the count of mistakes, the epoch, and any loss or test."""
    frame, problem = scene.frame, scene.problem
    if scene.no_line_yet:
        return _element("span", progress_line(frame))
    whose = " by the trained line" if scene.own_line else ""  # the rings are then the user's
    count = f"Misclassified {frame.misclassified:,} of {len(problem.train):,}{whose}"
    parts = progress_line(frame), loss_line(frame), held_out_count(frame) if problem.test else ""
    pieces = [_element("b", count, "" if frame.misclassified else "good")]
    return " ".join(pieces + [_element("span", part) for part in parts if part])


def outcome_html(scene: Scene) -> str:
    """The model's equation, the verdict on the points, and why the run ended."""
    frame, verdict = scene.frame, scene.verdict
    lines = [] if scene.no_line_yet else equations(scene.problem, frame.reported, scene.bias)
    pieces = [_element("p", line) for line in (*lines, ending(frame))]
    if verdict and scene.shows("verdict"):
        look = "good" if verdict.separable else "bad"
        pieces.insert(
            0,
            _element(
                "p",
                headline(verdict, with_margin=scene.shows("proof")),
                look if foretells_the_run(verdict) else "",
            ),
        )
    return "".join(pieces)


def arithmetic_html(scene: Scene) -> str:
    """The score and the update of a step. Steps by epoch have none."""
    if scene.view.unit == "epoch":
        return ""
    if scene.view.unit == "update" and scene.batch is not None:
        explanation = next(batch_explanations(scene.frame, scene.bias))
    else:
        explanation = next(explanations(scene.frame, scene.visit, False, scene.bias))
    rows = [
        f"{_element('dt', title)}<dd>{_sums_html(spans)}</dd>" for title, spans in explanation.rows
    ]
    return f"{_element('p', explanation.heading)}<dl>{''.join(rows)}</dl>"


def _sums_html(spans: list[Span]) -> str:
    """Each sum is a block, so that a line ends between two sums before it ends inside one."""
    sums = [
        "<wbr>".join(
            as_html([span], _LOOKS, lambda text: len(text) <= _PHONE_LINE) for span in group
        )
        for is_gap, group in groupby(spans, key=lambda span: span == GAP)
        if not is_gap
    ]
    # A long product must have a place to break, or it breaks inside a number.
    return " ".join(f"<div>{each}</div>" for each in sums).replace(")·", ")·<wbr>")


def _element(name: str, text: str, look: str = "") -> str:
    opening = f'{name} class="{look}"' if look else name
    return f"<{opening}>{html.escape(text)}</{name}>" if text else ""
