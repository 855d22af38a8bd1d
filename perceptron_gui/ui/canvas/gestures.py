"""What the mouse does on the plot, from press to release. Places are in the picture's pixels."""

import cmath
import math

import numpy as np

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.data.edits import Change, Insert, Remove
from perceptron_gui.learning.geometry.lines import Handles
from perceptron_gui.learning.geometry.target import Target
from perceptron_gui.ui.figures.drawing.painter import Point
from perceptron_gui.ui.figures.plot.layers.hidden_lines import HiddenLine
from perceptron_gui.ui.figures.plot.own_line import OwnLine, weights_through
from perceptron_gui.ui.figures.plot.projection_2d import Projection2D
from perceptron_gui.ui.state.workspace import Workspace

ERASER_RADIUS, SPRAY_RADIUS = 22, 44
_MOVE_PIXELS, _TURN_RADIANS = 4, 0.04  # rounding a hidden line moves it by half of these at most


class Gesture:
    """One kind of drag. The canvas calls `move` with each new place of the mouse.

    It keeps the projection and the points as they were at the press, so that nothing shifts under
    the cursor.
    """

    may_be_click = False  # if so, it begins only once the mouse has moved

    def __init__(self, workspace: Workspace, flat: Projection2D, start: Point) -> None:
        self.workspace, self.document = workspace, workspace.document
        self.flat, self.start = flat, start
        self.base = workspace.document.dataset

    def move(self, at: Point) -> None:
        raise NotImplementedError

    def data_at(self, at: Point, pixels: float = 8) -> tuple[float, ...]:
        """The features at a place on screen, with no more digits than the zoom needs."""
        snap = "snap" in self.document.view.shown
        values = self.flat.viewport.short_decimals(at, snap, pixels)
        return values[: len(self.flat.plane.problem.input_names)]

    def full_rows(self, values: list[tuple[float, ...]], like: Floats) -> Floats:
        """Rows of the whole dataset, with any features that are out of sight taken from `like`."""
        rows = np.tile(like, (len(values), 1))
        rows[:, list(self.document.settings.pair or range(self.base.feature_count))] = values
        return rows

    def insertion(self, values: list[tuple[float, ...]], label: int) -> Insert:
        """The edit that adds points of one class, given the features that the plot shows."""
        like = np.zeros(self.base.feature_count)
        if self.document.settings.pair and (self.base.labels == label).any():
            peers = self.base.points[np.flatnonzero(self.base.labels == label)[:1000]]
            like = np.quantile(peers, 0.5, axis=0, method="lower")
            self.workspace.message.emit("Its other features are set to the median of its class.")
        return Insert.after(self.base, self.full_rows(values, like), label)


class Pan(Gesture):
    """Slides the view."""

    may_be_click = True

    def move(self, at: Point) -> None:
        shift = at[0] - self.start[0], at[1] - self.start[1]
        self.document.change_view(extent=self.flat.axes.panned(self.flat.viewport, *shift))


class MovePoint(Gesture):
    """Drags one point."""

    may_be_click = True

    def __init__(self, workspace: Workspace, flat: Projection2D, start: Point, row: int) -> None:
        super().__init__(workspace, flat, start)
        self.row, self._last = row, self.base.points[[row]]

    def move(self, at: Point) -> None:
        rows = np.array([self.row])
        moved = self.full_rows([self.data_at(at)], self.base.points[self.row])
        if not np.array_equal(moved, self._last):
            self._last = moved
            self.document.edit_in_drag("move", Change(rows, moved, self.base.labels[rows]))


class MoveQuery(Gesture):
    """Drags the query point, which is scored but not trained on."""

    def move(self, at: Point) -> None:
        self.document.change_view(query=self.data_at(at))


class _MoveHandle(Gesture):
    """Turns a line about its other handle. Each class keeps its side as it turns."""

    def __init__(
        self, workspace: Workspace, flat: Projection2D, start: Point, ends: Floats, handle: int
    ) -> None:
        super().__init__(workspace, flat, start)
        self._handle, self._ends = handle, [tuple(end) for end in ends.tolist()]

    def move(self, at: Point) -> None:
        place = self.data_at(at)
        if place not in self._ends:
            self._ends[self._handle] = place
            self._turn_to(self._handles())

    def _turn_to(self, handles: Handles) -> None:
        raise NotImplementedError

    def _handles(self) -> Handles:
        (x0, y0), (x1, y1) = self._ends
        return x0, y0, x1, y1


class MoveOwnHandle(_MoveHandle):
    """Turns the user's own line."""

    def __init__(
        self, workspace: Workspace, flat: Projection2D, start: Point, line: OwnLine, handle: int
    ) -> None:
        super().__init__(workspace, flat, start, line.handles, handle)
        saved = self.document.view.own_line or ()
        pinned = line.problem.settings.no_bias
        if not pinned and tuple(line.handles.ravel()) != saved:  # typed weights have moved them
            self._ends = [self.data_at(at, pixels=2) for at in flat.place(line.handles).tolist()]
        agreement = np.dot(weights_through(self._handles())[:2], line.typed[:2])
        self._side = 1 if agreement > 0 else -1

    def _turn_to(self, handles: Handles) -> None:
        self.document.change_view(
            own_line=handles, own_weights=weights_through(handles, self._side)
        )


class MoveTargetHandle(_MoveHandle):
    """Turns the target line, which gives the points their classes."""

    def __init__(
        self, workspace: Workspace, flat: Projection2D, start: Point, target: Target, handle: int
    ) -> None:
        super().__init__(workspace, flat, start, np.reshape(target.handles, (2, 2)), handle)
        self._square = target.square

    def _turn_to(self, handles: Handles) -> None:
        target = Target(handles, self._square)
        self.document.edit_in_drag(
            "move of the target", target.relabelling(self.base), target=target
        )


class MoveHiddenLine(Gesture):
    """Slides a hidden unit's line, or turns it by its arrow. The unit stays as steep as it was.

    With no bias, the line can only turn about the origin. `feet` is told where its arrow goes.
    """

    may_be_click = True

    def __init__(
        self,
        workspace: Workspace,
        flat: Projection2D,
        start: Point,
        line: HiddenLine,
        feet: dict[int, Point],
    ) -> None:
        super().__init__(workspace, flat, start)
        self.by_arrow, self._line, self._feet = line.has_arrow_at(start), line, feet
        self._frame = frame = workspace.player.frame
        self._problem = frame.problem
        self._weights = frame.problem.model.hidden_hyperplanes(frame.reported.values)[line.unit]
        self._last = self._weights
        # A pixel's size along each feature, and how much the unit's sum grows in a pixel.
        scaler, count = frame.problem.scaler, frame.problem.feature_count
        self._pixel = np.array(flat.viewport.pixel[:count]) / (scaler.divisor if scaler else 1)
        self._steepness = math.hypot(*self._weights[:-1] * self._pixel)

    def move(self, at: Point) -> None:
        pinned, line = self._problem.settings.no_bias, self._line
        start, end, slopes = complex(*self.start), complex(*at), self._weights[:-1]
        if pinned or self.by_arrow:
            origin = complex(*self.flat.viewport.to_pixels(*self.flat.plane.origin))
            pivot = origin if pinned else line.foot
            turn = cmath.rect(1, cmath.phase(end - pivot) - cmath.phase(start - pivot))
            foot, slopes = pivot + (line.foot - pivot) * turn, self._slopes(line.normal * turn)
        else:
            foot = line.foot + end - start
        place = self._feet[line.unit] = self.flat.viewport.to_data(foot.real, foot.imag)
        through = self._problem.numbers.as_trained(np.array([place[: len(slopes)]]))[0]
        bias = 0 if pinned else _shortened(-slopes @ through, _MOVE_PIXELS * self._steepness)
        self._set(np.append(slopes, bias))

    def flip(self) -> None:
        self.document.begin_drag()
        self._set(0.0 - self._weights)
        self.document.end_drag()

    def _slopes(self, normal: complex) -> Floats:
        """The weights whose arrow points this way on the screen."""
        way = [normal.real, -normal.imag] if len(self._pixel) > 1 else [np.sign(normal.real) or 1]
        sizes = self._steepness / self._pixel
        pairs = zip(way, sizes.tolist(), strict=True)
        return np.array([_shortened(part * size, _TURN_RADIANS * size) for part, size in pairs])

    def _set(self, weights: Floats) -> None:
        if not np.array_equal(weights, self._last):
            self._last = weights
            self.document.move_hidden_line(self._frame, self._line.unit, weights)


def _shortened(value: float, step: float) -> float:
    """With only the digits that a step of this size changes, so that a run can stay exact."""
    return round(float(value), -math.floor(math.log10(max(step, 1e-300)))) + 0.0


class Spray(Gesture):
    """Scatters new points around the cursor."""

    def __init__(self, workspace: Workspace, flat: Projection2D, start: Point, label: int) -> None:
        super().__init__(workspace, flat, start)
        self._label, self._random = label, np.random.default_rng()
        self._sprayed: list[tuple[float, ...]] = []

    def move(self, at: Point) -> None:
        spots = self._random.normal(at, SPRAY_RADIUS / 2, (2 if self._sprayed else 6, 2))
        self._sprayed += [self.data_at(spot, pixels=2) for spot in spots.tolist()]
        self.document.edit_in_drag("spray", self.insertion(self._sprayed, self._label))


class Erase(Gesture):
    """Removes the points that the cursor passes over."""

    def __init__(self, workspace: Workspace, flat: Projection2D, start: Point) -> None:
        super().__init__(workspace, flat, start)
        self._erased, self._last = np.zeros(len(self.base), bool), start

    def move(self, at: Point) -> None:
        before = np.count_nonzero(self._erased)
        # A quick hand skips pixels, so wipe the whole way from the last place.
        stops = math.ceil(2 * math.dist(at, self._last) / ERASER_RADIUS)
        for spot in np.linspace(at, self._last, max(stops, 1), endpoint=False).tolist():
            self._erased[self.flat.near(spot, ERASER_RADIUS)] = True
        self._last = at
        if np.count_nonzero(self._erased) > before:
            self.document.edit_in_drag("erase", Remove(np.flatnonzero(self._erased)))
