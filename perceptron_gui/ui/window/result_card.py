"""The parts of the result's card: the count, the verdict and the equation."""

import math

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QStackedWidget

from perceptron_gui.learning.analysis.verdict import AnyAnalysis
from perceptron_gui.learning.runs.frame import Frame
from perceptron_gui.ui.figures.drawing.lettering import maths_html, rich_text
from perceptron_gui.ui.figures.plot.emphasis import PROOF
from perceptron_gui.ui.figures.scene import THREE_D, Scene
from perceptron_gui.ui.state.workspace import Workspace
from perceptron_gui.ui.theme import GOOD, MUTED, Role
from perceptron_gui.ui.widgets import column, heading, label, link, named, row, widget_of
from perceptron_gui.wording.formulas import equation_spans
from perceptron_gui.wording.outcomes import held_out_count, loss_line, progress_line
from perceptron_gui.wording.rich_text import Span, as_plain, words
from perceptron_gui.wording.verdicts import foretells_the_run, headline

_MATHS_SIZE = 1.3  # times that of the text
_SLACK = 3  # pixels, as a label rounds a line's height up


class MisclassifiedCount(QStackedWidget):
    """The big count of misclassified points, or a hint while there is no line.

    It counts the points that the plot has ringed, so it follows the user's own line if that is
    shown.
    """

    def __init__(self) -> None:
        super().__init__()
        self.plain = ""  # the same in one line
        self._welcome, self._invitation = heading(size=1.7), label(role=MUTED)
        self.number, self.title = heading("0", size=3), label("of 0", size=1.15)
        # In some fonts an empty label is a pixel lower, and the card would grow at the first step.
        self.progress, self.details = label(" ", role=MUTED), label(" ", role=MUTED)
        # The words stand on the number's baseline.
        below = self.number.fontMetrics().descent() - self.title.fontMetrics().descent()
        self.title.setContentsMargins(0, 0, 0, below)
        self.title.setAlignment(Qt.AlignmentFlag.AlignBottom)
        line = row(self.number, self.title)
        line.setStretch(1, 1)
        line.setSpacing(6)
        inviting = column(None, self._welcome, self._invitation, None)
        counting = column(line, self.progress, self.details)
        inviting.setSpacing(2)
        counting.setSpacing(0)
        self._inviting, self._counting = widget_of(inviting), widget_of(counting)
        self.addWidget(self._inviting)
        self.addWidget(self._counting)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)

    def follow(self, scene: Scene) -> None:
        frame, problem = scene.drawn, scene.problem
        of = f"of {len(problem.train):,} misclassified"
        has_details = bool(problem.test) or not problem.is_perceptron
        self.details.setVisible(has_details and not scene.own_line)
        if line := scene.own_line:
            self._count(line.misclassified, f"{of} by your line")
            trained = (
                f"By the trained line: {'?' if scene.question else f'{frame.misclassified:,}'}"
            )
            self.progress.setText("No trained line yet" if scene.no_line_yet else trained)
        elif scene.no_line_yet:
            self._welcome.setText(f"No {'line' if problem.model.has_one_line else 'boundary'} yet")
            self._invitation.setText("Press Play to watch it learn.")
            self.setCurrentWidget(self._inviting)
            self.plain = self._welcome.text()
        elif scene.question:
            self._count(None, of)
            self.progress.setText(progress_line(frame))
            self.details.setText(" ")
        else:
            self._count(frame.misclassified, of)
            self.progress.setText(progress_line(scene.frame))
            details = " · ".join(filter(None, (loss_line(frame), held_out_count(frame))))
            self.details.setText(details[:1].upper() + details[1:])

    def _count(self, mistakes: int | None, title: str) -> None:
        """None holds the count back, since it could answer the question that the room is asked."""
        number = "?" if mistakes is None else f"{mistakes:,}"
        self.plain = f"{number} {title}"
        self.title.setText(title)
        self.number.setText(number)
        _set_role(self.number, GOOD if mistakes == 0 else Role.WindowText)
        self.setCurrentWidget(self._counting)


class Verdict(QLabel):
    """Whether the points are separable. A click on it, or on its `link`, shows the proof."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self._workspace = workspace
        self.link = named(link("Show", self._toggle_proof), "Show or hide the proof")
        font = self.font()
        font.setWeight(font.Weight.DemiBold)
        self.setFont(font)
        # The link comes and goes in a drag, which must not move what is below it.
        self.setMinimumSize(40, self.link.sizeHint().height())

    def follow(self, scene: Scene, verdict: AnyAnalysis | None) -> None:
        is_news = verdict is not None and foretells_the_run(verdict)
        text = "Checking separability…" if scene.shows("verdict") else ""
        if verdict:
            mark = "✓ " if verdict.separable else "✗ "
            text = (mark if is_news else "") + headline(verdict, with_margin=False)
            titles = ("Show", "Hide") if verdict.separable else ("Why?", "Hide why")
            self.link.setText(titles[shows_proof(scene)])
        self.setText(text)
        self.setVisible(bool(text))
        self.link.setVisible(is_news)
        self.setCursor(Qt.CursorShape.PointingHandCursor if is_news else Qt.CursorShape.ArrowCursor)
        role = GOOD if verdict and verdict.separable else Role.WindowText
        _set_role(self, role if is_news else MUTED)

    def sizeHint(self) -> QSize:
        """One line, where there is room. A label that may wrap would ask for a narrow block."""
        return self.fontMetrics().size(0, self.text()) + QSize(2, 0)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.link.isVisible():
            self._toggle_proof()

    def _toggle_proof(self) -> None:
        document = self._workspace.document
        if shows_proof(self._workspace.scene()):
            document.set_shown(PROOF, False)
        else:
            document.change_view(shown=document.view.shown - {THREE_D} | {PROOF})


def _set_role(text: QLabel, role: Role) -> None:
    if text.foregroundRole() != role:  # Qt would lay it out and paint it again in any case
        text.setForegroundRole(role)


def shows_proof(scene: Scene) -> bool:
    """The 3-D view has no proof."""
    return scene.shows(PROOF) and not scene.in_3d


class Equation(QLabel):
    """The boundary's equation, in the maths font. `plain` is the same as plain text.

    It keeps room for long numbers, so that nothing below it moves as they change. If a step
    needs more, the rest of the run keeps that too.
    """

    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.RichText, wordWrap=True)
        self.plain = ""
        self._frame: Frame | None = None
        self._made_from: tuple[object, ...] = ()  # all but the frame
        self.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.setMinimumWidth(40)

    def sizeHint(self) -> QSize:
        """`follow` has measured the text. A label would lay it out several more times."""
        return self.minimumSize()

    def minimumSizeHint(self) -> QSize:
        return self.minimumSize()

    def heightForWidth(self, width: int) -> int:
        return self.minimumHeight()

    def follow(self, scene: Scene, room: int) -> None:
        problem, size = scene.problem, round(_MATHS_SIZE * self.fontInfo().pixelSize())
        made_from = problem, scene.bias, scene.theme, bool(scene.own_line), room, size
        if made_from == self._made_from and scene.frame is self._frame:
            return
        taken = self.minimumHeight() if made_from == self._made_from else 0
        self._made_from, self._frame = made_from, scene.frame

        def html(spans: list[Span]) -> str:
            return maths_html(spans, size, scene.theme.muted, scene.theme.accent, room)

        lines = (
            [] if scene.no_line_yet else equation_spans(problem, scene.frame.reported, scene.bias)
        )
        if lines and scene.own_line:
            lines[0].insert(0, words("Trained: "))
        self.plain = "\n".join(map(as_plain, lines))
        self.setText("".join(map(html, lines)))
        self.setAccessibleDescription(self.plain)
        longest = equation_spans(problem, None, scene.bias)
        if len(self.plain) > len("\n".join(map(as_plain, longest))):
            longest = lines
        heights = (rich_text(html(spans), size, room).height + _SLACK for spans in longest)
        self.setMinimumHeight(max(math.ceil(sum(heights)), taken))
