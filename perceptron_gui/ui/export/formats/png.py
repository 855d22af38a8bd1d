"""One moment, in pixels."""

from perceptron_gui.files.atomic import replacing
from perceptron_gui.ui.export.contract import Export, Format


def write(export: Export) -> None:
    from PIL import Image

    from perceptron_gui.ui.export import painting, scenes

    image = painting.Easel(export.size, export.figure).render(scenes.moment(export))
    with replacing(export.path) as file:
        Image.frombytes("RGB", export.size, image.constBits(), "raw", "BGRX").save(file, "PNG")


PNG = Format(".png", "Picture (PNG)", write, holds="moment")
