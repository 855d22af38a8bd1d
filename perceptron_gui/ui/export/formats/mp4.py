"""The run as H.264 video."""

import io
import itertools

import numpy as np

from perceptron_gui.files.atomic import replacing
from perceptron_gui.learning.errors import InputError
from perceptron_gui.ui.export.contract import Export, Format

# A steady rate plays everywhere. The lower one spares a slow film thousands of equal frames.
_RATE, _SLOW_RATE = 25, 10
_SLOW_SECONDS = 0.5
# Most frames repeat the one before. At a fixed quality, with no looking ahead, they cost half.
_ENCODING = {"preset": "veryfast", "qp": "20", "x264-params": "bframes=0:scenecut=0:weightp=0"}


def write(export: Export) -> None:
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

    from perceptron_gui.ui.export import painting, scenes

    width, height = (side // 2 * 2 for side in export.size)  # H.264 needs even sides
    film, easel = scenes.film(export), painting.Easel((width, height), export.figure)
    rate = _SLOW_RATE if film.frame_seconds >= _SLOW_SECONDS else _RATE
    buffer, clock = io.BytesIO(), itertools.count()
    with av.open(buffer, "w", "mp4") as video:
        stream = video.add_stream("libx264", rate, _ENCODING)
        codec = stream.codec_context
        codec.width, codec.height, codec.pix_fmt = width, height, "yuv420p"
        codec.colorspace = 6  # BT.601, which the conversion below uses
        for scene, ticks in film.timed(rate):
            image = easel.render(scene)
            pixels = np.frombuffer(image.constBits(), np.uint8).reshape(height, width, 4)
            frame = av.VideoFrame.from_ndarray(pixels, "bgra").reformat(format="yuv420p")
            for _ in range(ticks):
                frame.pts = next(clock)
                video.mux(stream.encode(frame))
        video.mux(stream.encode())
    return buffer.getvalue()


MP4 = Format(".mp4", "Film (MP4)", write, holds="film")
