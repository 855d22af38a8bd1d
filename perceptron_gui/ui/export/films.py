"""Scenes as GIF and MP4, written a frame at a time."""

import itertools
from collections.abc import Iterator
from typing import BinaryIO

import numpy as np
from PIL import GifImagePlugin, Image
from PySide6.QtGui import QColor

from perceptron_gui.learning.errors import InputError
from perceptron_gui.ui.export.stills import Size, render
from perceptron_gui.ui.figures.plot.picture import Picture
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.theme import Theme

_LAST_FRAME_SECONDS = 2
_VIDEO_RATE = 25


def write_gif(scenes: Iterator[Scene], size: Size, seconds: float, file: BinaryIO) -> None:
    """Pillow's `save_all` would hold every frame, so its encoder is fed one at a time."""
    picture, palette, earlier = Picture(), None, None
    for scene, duration in _timed(scenes, seconds):
        image = render(scene, size, picture)
        pixels = np.frombuffer(image.constBits(), np.uint32).reshape(size[::-1])
        box = (0, 0, *size) if earlier is None else _changed(pixels, earlier)
        palette = palette or _Palette(scene.theme)
        patch = palette.indexed(pixels[box[1] : box[3], box[0] : box[2]])
        if earlier is None:
            file.writelines(GifImagePlugin.getheader(patch, info={"loop": 0})[0])
        file.writelines(
            GifImagePlugin.getdata(patch, box[:2], duration=round(1000 * duration), disposal=1)
        )
        earlier = pixels.copy()
    file.write(b";")


def write_mp4(scenes: Iterator[Scene], size: Size, seconds: float, file: BinaryIO) -> None:
    try:
        import av
    except ImportError:
        raise InputError(
            'MP4 needs the video extra. In the project\'s folder, run: pip install ".[video]"'
        ) from None
    size, picture = (size[0] // 2 * 2, size[1] // 2 * 2), Picture()  # H.264 needs even sides
    with av.open(file, "w", "mp4") as film:
        stream = film.add_stream("libx264", _VIDEO_RATE, {"preset": "veryfast", "crf": "18"})
        codec = stream.codec_context
        codec.width, codec.height, codec.pix_fmt = *size, "yuv420p"
        codec.colorspace = 6  # BT.601, which the conversion below uses
        ticks = itertools.count()
        for scene, duration in _timed(scenes, seconds):
            image = render(scene, size, picture)
            pixels = np.frombuffer(image.constBits(), np.uint8).reshape(*size[::-1], 4)
            frame = av.VideoFrame.from_ndarray(pixels, "bgra").reformat(format="yuv420p")
            for _ in range(round(duration * _VIDEO_RATE)):  # a steady rate plays everywhere
                frame.pts = next(ticks)
                film.mux(stream.encode(frame))
        film.mux(stream.encode())


def _timed(scenes: Iterator[Scene], seconds: float) -> Iterator[tuple[Scene, float]]:
    for scene, following in itertools.pairwise(itertools.chain(scenes, [None])):
        assert scene
        yield scene, seconds if following else _LAST_FRAME_SECONDS


def _changed(pixels: np.ndarray, earlier: np.ndarray) -> tuple[int, int, int, int]:
    differs = pixels != earlier
    differs[0, 0] |= not differs.any()
    xs, ys = np.flatnonzero(differs.any(axis=0)), np.flatnonzero(differs.any(axis=1))
    return int(xs[0]), int(ys[0]), int(xs[-1]) + 1, int(ys[-1]) + 1


class _Palette:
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
