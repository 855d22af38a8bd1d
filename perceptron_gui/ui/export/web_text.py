"""The words of a web page as HTML, which reflows on a phone. Users' text stays text."""

import html
import re
from collections.abc import Mapping

from perceptron_gui.learning.progress import ignore_progress
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.figures.stage.maths import MATHS, Formula, Formulas
from perceptron_gui.wording.arithmetic import batch_explanations, explanations
from perceptron_gui.wording.formulas import equations
from perceptron_gui.wording.outcomes import ending, held_out_count, loss_line, progress_line
from perceptron_gui.wording.rich_text import Style, as_html
from perceptron_gui.wording.verdicts import foretells_the_run, headline

_LOOKS: Mapping[Style, str] = {"words": "font:var(--words);color:var(--muted)", "point": "color:var(--accent)"}
_PHONE_LINE = 30  # characters of maths


def prose_html(text: str, problem: Problem) -> str:
    """A lesson's text, with its `$…$` typeset. The style sheet keeps its line breaks."""
    text = text.strip()
    matches = list(MATHS.finditer(text))
    formulas = Formulas(problem, tuple(match[2] for match in matches)).compute(ignore_progress)
    pieces, done = [], 0
    for match in matches:
        if match[2] not in formulas:
            continue
        before, is_displayed = text[done : match.start()], match[1] == "$$"
        pieces.append(_plain(before.rstrip() if is_displayed else before))
        pieces.append(_formula_html(formulas[match[2]], match[2], is_displayed))
        # A displayed formula has a line to itself already.
        done = len(text) - len(text[match.end() :].lstrip()) if is_displayed else match.end()
    return "".join([*pieces, _plain(text[done:])])


def _plain(text: str) -> str:
    return html.escape(text.replace("\\$", "$"))


def _formula_html(formula: Formula, latex: str, is_displayed: bool) -> str:
    drawing = re.sub(r' xmlns(:\w+)?="[^"]*"', "", formula.svg_in("currentColor"))
    return (
        f'<span class="formula{" displayed" if is_displayed else ""}" role="img" '
        f'aria-label="{html.escape(latex)}" '
        f'style="width:{formula.width:.3f}em;vertical-align:{-formula.descent:.3f}em">'
        f"{drawing}</span>"
    )


def count_html(scene: Scene) -> str:
    """How the run stands: the count, the epoch, the verdict, the equation, and why it ended."""
    frame, problem = scene.frame, scene.problem
    count, parts, lines = "", [progress_line(frame)], []
    if not scene.no_line_yet:
        count = f"Misclassified {frame.misclassified:,} of {len(problem.train):,}"
        parts += [loss_line(frame), held_out_count(frame) if problem.test else ""]
        lines = equations(problem, frame.reported, scene.bias)
    pieces = [_element("b", count, "" if frame.misclassified else "good")]
    pieces += [_element("span", part) for part in parts]
    if scene.verdict and scene.shows("verdict"):
        look = "good" if scene.verdict.separable else "bad"
        pieces.append(
            _element("span", headline(scene.verdict), look if foretells_the_run(scene.verdict) else "")
        )
    pieces += [_element("p", line) for line in (*lines, ending(frame))]
    return " ".join(filter(None, pieces))


def arithmetic_html(scene: Scene) -> str:
    """The score and the update of a step. Steps by epoch have none."""
    if scene.view.unit == "epoch":
        return ""
    if scene.view.unit == "update" and scene.batch is not None:
        explanation = next(batch_explanations(scene.frame, scene.bias))
    else:
        explanation = next(explanations(scene.frame, scene.visit, False, scene.bias))
    rows = [
        f"{_element('dt', title)}<dd>{as_html(spans, _LOOKS, _PHONE_LINE)}</dd>"
        for title, spans in explanation.rows
    ]
    return f"{_element('p', explanation.heading)}<dl>{''.join(rows)}</dl>"


def _element(name: str, text: str, look: str = "") -> str:
    opening = f'{name} class="{look}"' if look else name
    return f"<{opening}>{html.escape(text)}</{name}>" if text else ""
