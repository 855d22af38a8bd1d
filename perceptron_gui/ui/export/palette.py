"""A theme's colours, cut down to the 256 that a GIF can have."""

import numpy as np
from PIL import Image
from PySide6.QtGui import QColor

from perceptron_gui.ui.theme import Theme

_FINE = (0.05, 0.1, 0.17, 0.28, 0.4, 0.55, 0.7, 0.85)


class Palette:
    """One palette for the whole film: each ink blended into each background."""

    def __init__(self, theme: Theme, labels: tuple[int, ...] = (-1, 1)) -> None:
        colours = _for_many_classes(theme, labels) if len(labels) > 2 else _for_two_classes(theme)
        self._colours = np.rint(colours).astype(np.int32)
        self._nearest = np.zeros(1 << 24, np.uint8)  # by colour, its index plus 1; filled as needed

    def indexed(self, pixels: np.ndarray) -> Image.Image:
        keys = pixels & 0xFFFFFF
        indices = self._nearest.take(keys)
        if not indices.all():
            unknown = indices == 0
            new = np.unique(keys[unknown])
            channels = (new[:, None] >> np.array([16, 8, 0]) & 255).astype(np.float32)
            colours = self._colours.astype(np.float32)
            self._nearest[new] = ((colours**2).sum(1) - 2 * channels @ colours.T).argmin(1) + 1
            indices[unknown] = self._nearest[keys[unknown]]
        image = Image.fromarray(indices)
        image.putpalette(bytes(3) + self._colours.astype(np.uint8).tobytes())
        return image


def _for_two_classes(theme: Theme) -> np.ndarray:
    grounds = _rgb(theme.paper, theme.panel, *theme.tints)
    inks = _rgb(theme.text, theme.accent, theme.good, theme.bad, *theme.classes)
    mixed = np.linspace((1, 0), (0, 1), 10) @ _rgb(*theme.classes)
    others = [mixed, *(0.75 * mixed + 0.25 * ground for ground in grounds[2:])]
    blends = _blends(inks[:, None], grounds, _FINE)
    return np.vstack([grounds, inks, _rgb(theme.muted, *theme.strong), blends, *others])


def _for_many_classes(theme: Theme, labels: tuple[int, ...]) -> np.ndarray:
    """There is room to blend a class into its own tint only."""
    grounds = _rgb(theme.paper, theme.panel)
    inks = _rgb(theme.text, theme.accent, theme.good, theme.bad, theme.muted)
    classes, tints = _rgb(*map(theme.of, labels)), _rgb(*map(theme.tint_of, labels))
    blends = [
        _blends(inks[:, None], grounds[:1], _FINE),
        _blends(classes, tints, _FINE[1:]),
        _blends(inks[:1], tints, (0.05, 0.1, 0.28, 0.55, 0.8)),
        _blends(inks[1:2], tints, (0.45,)),
    ]
    return np.vstack([grounds, inks, classes, tints, _rgb(*map(theme.strong_of, labels)), *blends])


def _blends(inks: np.ndarray, grounds: np.ndarray, shares: tuple[float, ...]) -> np.ndarray:
    return np.array([share * inks + (1 - share) * grounds for share in shares]).reshape(-1, 3)


def _rgb(*names: str) -> np.ndarray:
    return np.array([QColor(name).getRgb() for name in names], float)[:, :3]
