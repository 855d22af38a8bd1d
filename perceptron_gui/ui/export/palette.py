"""A theme's colours, cut down to the 256 that a GIF can have."""

import numpy as np
from PIL import Image
from PySide6.QtGui import QColor

from perceptron_gui.ui.theme import Theme


class Palette:
    """One palette for the whole film: each ink blended into each background."""

    def __init__(self, theme: Theme) -> None:
        def rgb(*names: str) -> np.ndarray:
            return np.array([QColor(name).getRgb() for name in names], float)[:, :3]

        grounds = rgb(theme.paper, theme.panel, *theme.tints)
        inks = rgb(theme.text, theme.accent, theme.good, theme.bad, *theme.classes)
        shares = np.array([0.05, 0.1, 0.17, 0.28, 0.4, 0.55, 0.7, 0.85])[:, None, None, None]
        blends = (shares * inks[:, None] + (1 - shares) * grounds).reshape(-1, 3)
        mixed = np.linspace((1, 0), (0, 1), 10) @ rgb(*theme.classes)
        others = [mixed, *(0.75 * mixed + 0.25 * ground for ground in grounds[2:])]
        colours = np.vstack([grounds, inks, rgb(theme.muted, *theme.strong), blends, *others])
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
