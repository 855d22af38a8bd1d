"""Where each of many classes scores highest, as outlines in pixels."""

from functools import cached_property, lru_cache
from itertools import pairwise

import numpy as np

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.data.preprocessing import lifted
from perceptron_gui.ui.figures.plot.bands import Bands, Columns, Outlines, cut_columns
from perceptron_gui.ui.figures.plot.projection_2d import Projection2D


class Polygons:
    """The view, cut by the line on which each two classes tie. `weights` has a row for each."""

    def __init__(self, flat: Projection2D, weights: Floats) -> None:
        self._viewport = flat.viewport
        self._lines = np.array([flat.plane.line(row) for row in weights])
        self.won = [self._won_by(index) for index in range(len(weights))]

    def borders(self) -> Outlines:
        """The sides that don't run along the view's edge, each once."""
        (left, top), _, (right, bottom), _ = self._viewport.corners
        sides = {}
        for (outline,) in filter(None, self.won):
            for start, end in pairwise([*outline, outline[0]]):
                x, y = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
                if min(x - left, right - x, y - top, bottom - y) > 1e-6:
                    sides[round(x, 3), round(y, 3)] = [start, end]
        return list(sides.values())

    def unclaimed(self) -> Outlines:
        """Where no score is above 0."""
        return self._where_none_below_0(-self._lines)

    def contested(self) -> Outlines:
        """Where several are: the view, less the parts that none or just one claims."""
        outlines = [self._viewport.corners, *self.unclaimed()]
        for index, line in enumerate(self._lines):
            if line.any():
                others = np.delete(self._lines, index, axis=0)
                outlines += self._where_none_below_0(np.vstack([line, -others]))
        return outlines

    def _won_by(self, index: int) -> Outlines:
        leads = self._lines[index] - self._lines
        if not leads[:index].any(axis=1).all():
            return []  # an earlier class ties everywhere, and the first is predicted
        return self._where_none_below_0(leads)

    def _where_none_below_0(self, lines: Floats) -> Outlines:
        outline = self._viewport.corners
        for a, b, c in lines.tolist():
            if a or b or c:
                outline = self._viewport.split(a, b, c, outline)[0]
        return [outline] if outline else []


class Curves:
    """As `Polygons`, for lifted features."""

    def __init__(self, flat: Projection2D, weights: Floats) -> None:
        self._flat, self._weights = flat, weights / (np.abs(weights).max() or 1)
        self._winners = Bands(flat.rect, self._cut_by_winner)
        self.won = [self._winners.areas[index] for index in range(len(weights))]

    def borders(self) -> Outlines:
        return self._winners.borders

    def unclaimed(self) -> Outlines:
        return self._claims.areas[0]

    def contested(self) -> Outlines:
        return self._claims.areas[2]

    @cached_property
    def _claims(self) -> Bands:
        return Bands(self._flat.rect, self._cut_by_claims)

    def _cut_by_winner(self, x: Floats) -> Columns:
        scores = self._parabolas(x)
        one, other = np.triu_indices(len(self._weights), 1)
        return cut_columns(scores, scores[:, one] - scores[:, other], lambda z: z.argmax(axis=0))

    def _cut_by_claims(self, x: Floats) -> Columns:
        scores = self._parabolas(x)
        return cut_columns(scores, scores, lambda z: np.minimum((z > 0).sum(axis=0), 2))

    def _parabolas(self, x: Floats) -> Floats:
        """Each class's score down these columns of pixels, from its value at three heights."""
        rect, problem = self._flat.rect, self._flat.plane.problem

        heights = np.repeat([rect.top(), rect.center().y(), rect.bottom()], len(x))
        points = np.column_stack(self._flat.viewport.to_data(np.tile(x, 3), heights))
        features = lifted(points, problem.settings.lift)
        # Not `@`, which could give two classes with the same weights different roundings.
        scores = np.einsum("kf,nf->kn", self._weights[:, :-1], features) + self._weights[:, -1:]
        top, middle, bottom = scores.reshape(len(scores), 3, len(x)).swapaxes(0, 1)
        parabolas = np.array([(top + bottom) / 2 - middle, (bottom - top) / 2, middle])
        return parabolas / (np.abs(parabolas).max(initial=0) or 1)


Regions = Polygons | Curves


def regions_of(flat: Projection2D, weights: Floats) -> Regions:
    """`weights` has a row for each class."""
    return _regions(flat, tuple(map(tuple, weights.tolist())))


@lru_cache(maxsize=4)
def _regions(flat: Projection2D, weights: tuple[tuple[float, ...], ...]) -> Regions:
    """Kept by value: several layers ask for the same, and so does the next frame's "before"."""
    kind = Polygons if flat.plane.straight else Curves
    return kind(flat, np.array(weights))
