"""The run as a film that loops, and that any slide or web page can show."""

import numpy as np

from perceptron_gui.files.atomic import replacing
from perceptron_gui.ui.export.contract import Export, Format

_TICKS_A_SECOND = 100  # a GIF counts time in hundredths


def write(export: Export) -> None:
    """Pillow's `save_all` would hold every frame, so its encoder is fed one at a time."""
    from PIL import GifImagePlugin

    from perceptron_gui.ui.export import painting, scenes
    from perceptron_gui.ui.export.palette import Palette
    from perceptron_gui.ui.theme import THEMES

    film, easel = scenes.film(export), painting.Easel(export.size, export.figure)
    palette, earlier = Palette(THEMES[export.theme], export.lesson.dataset.class_labels), None
    width, height = export.size
    with replacing(export.path) as file:
        for scene, ticks in film.timed(_TICKS_A_SECOND):
            image = easel.render(scene)
            pixels = np.frombuffer(image.constBits(), np.uint32).reshape(height, width)
            if earlier is None:
                corner, patch = (0, 0), palette.indexed(pixels)
                file.writelines(GifImagePlugin.getheader(patch, info={"loop": 0})[0])
            else:
                left, top, right, bottom = _changed_box(pixels, earlier)
                corner, patch = (left, top), palette.indexed(pixels[top:bottom, left:right])
            milliseconds = ticks * 1000 // _TICKS_A_SECOND
            file.writelines(
                GifImagePlugin.getdata(patch, corner, duration=milliseconds, disposal=1)
            )
            earlier = pixels.copy()
        file.write(b";")


def _changed_box(pixels: np.ndarray, earlier: np.ndarray) -> tuple[int, int, int, int]:
    differs = pixels != earlier
    if not differs.any():
        return 0, 0, 1, 1  # a frame can't be empty
    xs, ys = np.flatnonzero(differs.any(axis=0)), np.flatnonzero(differs.any(axis=1))
    return int(xs[0]), int(ys[0]), int(xs[-1]) + 1, int(ys[-1]) + 1


GIF = Format(".gif", "Film (GIF)", write, holds="film")
