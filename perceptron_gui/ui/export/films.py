"""Writes the whole run as a film: a GIF that loops, or H.264 video."""

import io
import itertools

import numpy as np
from PIL import GifImagePlugin, Image
from PySide6.QtGui import QColor

from perceptron_gui.files.disk import replacing
from perceptron_gui.learning.errors import InputError
from perceptron_gui.ui.export.formats import Export
from perceptron_gui.ui.export.rendering import (
    Renderer,
    film_of,
)
from perceptron_gui.ui.theme import THEMES, Theme

_TICKS_A_SECOND = 100  # a GIF counts time in hundredths
_FINE = (0.05, 0.1, 0.17, 0.28, 0.4, 0.55, 0.7, 0.85)
# A steady rate plays everywhere. The lower one spares a slow film thousands of equal frames.
_RATE, _SLOW_RATE = 25, 10
_SLOW_SECONDS = 0.5
# Most frames repeat the one before. At a fixed quality, with no looking ahead, they cost half.
_ENCODING = {"preset": "veryfast", "qp": "20", "x264-params": "bframes=0:scenecut=0:weightp=0"}


def write_gif(export: Export) -> None:
    """Write a GIF one frame at a time. Pillow's `save_all` would keep every frame in memory."""
    film, renderer = film_of(export), Renderer(export.size, export.figure)
    palette, earlier = Palette(THEMES[export.theme], export.lesson.dataset.class_labels), None
    width, height = export.size
    with replacing(export.path) as file:
        for scene, ticks in film.timed(_TICKS_A_SECOND):
            image = renderer.render(scene)
            pixels = np.frombuffer(image.constBits(), np.uint32).reshape(height, width)
            if earlier is None:
                corner, patch = (0, 0), palette.indexed(pixels)
                file.writelines(GifImagePlugin.getheader(patch, info={"loop": 0})[0])
            else:
                left, top, right, bottom = _changed_box(pixels, earlier)
                box = np.s_[top:bottom, left:right]
                corner = left, top
                patch = palette.indexed(pixels[box], unchanged=pixels[box] == earlier[box])
            milliseconds = ticks * 1000 // _TICKS_A_SECOND
            file.writelines(
                GifImagePlugin.getdata(
                    patch, corner, duration=milliseconds, disposal=1, transparency=0
                )
            )
            earlier = pixels.copy()
        file.write(b";")


def _changed_box(pixels: np.ndarray, earlier: np.ndarray) -> tuple[int, int, int, int]:
    differs = pixels != earlier
    if not differs.any():
        return 0, 0, 1, 1  # a frame can't be empty
    xs, ys = np.flatnonzero(differs.any(axis=0)), np.flatnonzero(differs.any(axis=1))
    return int(xs[0]), int(ys[0]), int(xs[-1]) + 1, int(ys[-1]) + 1


class Palette:
    """The 256 colours of a GIF: the theme's colours, each blended into each background."""

    def __init__(self, theme: Theme, labels: tuple[int, ...] = (-1, 1)) -> None:
        colours = _for_many_classes(theme, labels) if len(labels) > 2 else _for_two_classes(theme)
        self._colours = np.rint(colours).astype(np.int32)
        self._nearest = np.zeros(1 << 24, np.uint8)  # by colour, its index plus 1; filled as needed

    def indexed(self, pixels: np.ndarray, unchanged: np.ndarray | None = None) -> Image.Image:
        """The `unchanged` pixels get index 0, which is transparent and packs far smaller."""
        keys = pixels & 0xFFFFFF
        indices = self._nearest.take(keys)
        if not indices.all():
            unknown = indices == 0
            new = np.unique(keys[unknown])
            channels = (new[:, None] >> np.array([16, 8, 0]) & 255).astype(np.float32)
            colours = self._colours.astype(np.float32)
            self._nearest[new] = ((colours**2).sum(1) - 2 * channels @ colours.T).argmin(1) + 1
            indices[unknown] = self._nearest[keys[unknown]]
        if unchanged is not None:
            indices[unchanged] = 0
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
    """The colours for three or more classes. Each class is blended into its own tint only."""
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


def write_mp4(export: Export) -> None:
    """Write an MP4, which needs the optional library av."""
    try:
        import av
    except ImportError:
        raise InputError(
            'MP4 needs the video extra. In the project\'s folder, run: pip install ".[video]"'
        ) from None
    with replacing(export.path) as file:
        try:
            # In memory first, because av turns a failed write into an error with no cause.
            video = _encoded(export)
        except av.FFmpegError as error:
            raise InputError(
                f"The video encoder failed, as it does when memory runs out: {error.strerror}. "
                "Try a smaller size."
            ) from error
        file.write(video)


def _encoded(export: Export) -> bytes:
    import av

    width, height = (side // 2 * 2 for side in export.size)  # H.264 needs even sides
    film, renderer = film_of(export), Renderer((width, height), export.figure)
    rate = _SLOW_RATE if film.frame_seconds >= _SLOW_SECONDS and not film.has_motion else _RATE
    buffer, clock = io.BytesIO(), itertools.count()
    with av.open(buffer, "w", "mp4") as video:
        stream = video.add_stream("libx264", rate, _ENCODING)
        codec = stream.codec_context
        codec.width, codec.height, codec.pix_fmt = width, height, "yuv420p"
        codec.colorspace = 6  # BT.601, which the conversion below uses
        for scene, ticks in film.timed(rate):
            image = renderer.render(scene)
            pixels = np.frombuffer(image.constBits(), np.uint8).reshape(height, width, 4)
            frame = av.VideoFrame.from_ndarray(pixels, "bgra").reformat(format="yuv420p")
            for _ in range(ticks):
                frame.pts = next(clock)
                video.mux(stream.encode(frame))
        video.mux(stream.encode())
    return buffer.getvalue()
