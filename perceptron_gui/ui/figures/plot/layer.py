"""What every layer of the plot is. The layers themselves are in `layers/`."""

from abc import ABC, abstractmethod
from typing import Any, Generic, NamedTuple, TypeVar

from PySide6.QtCore import QRectF

from perceptron_gui.ui.figures.background import BackgroundResult
from perceptron_gui.ui.figures.drawing.painter import Painter
from perceptron_gui.ui.figures.plot.legend import Entry
from perceptron_gui.ui.figures.plot.notes import Name
from perceptron_gui.ui.figures.plot.projection_2d import Projection2D
from perceptron_gui.ui.figures.plot.projection_3d import Projection3D
from perceptron_gui.ui.figures.scene import Scene

Projection = Projection2D | Projection3D
Drawn = TypeVar("Drawn", bound=Projection)


class Switch(NamedTuple):
    """An entry in the View menu. `name` is saved in `View.shown`, and `noun` fits in a sentence."""

    name: str
    menu_text: str
    key: str
    noun: str


class Layer(ABC, Generic[Drawn]):
    """Subclass `Layer2D`, `Layer3D` or `SharedLayer`. A layer keeps no state."""

    projections: tuple[type[Projection], ...]
    switch: Switch | None = None  # without one, the layer is always on
    clipped = True  # to the inside of the flat view's axes
    on_top = False  # of the names, the legend and the notes too
    gives_answer = False  # to "Ask the room", so that it is hidden while a question is open

    def applies(self, scene: Scene) -> bool:
        """Whether the layer means anything here. Where it doesn't, its switch is not offered."""
        return True

    def background_results(self, scene: Scene) -> list[BackgroundResult[Any]]:
        """As `Figure.background_results`."""
        return []

    @abstractmethod
    def draw(self, painter: Painter, scene: Scene, projection: Drawn, /) -> None: ...

    def names(self, scene: Scene, projection: Drawn, /) -> list[Name]:
        """Words for the plot to put beside the layer's marks, where there is room."""
        return []

    def legend(self, scene: Scene, projection: Drawn, /) -> list[Entry]:
        """The marks that are drawn now, and can't be named in place. Only three are listed."""
        return []

    def covers(self, scene: Scene, projection: Drawn, /) -> list[QRectF]:
        """Places that notes must keep clear of."""
        return []

    def obstacles(self, scene: Scene, projection: Drawn, /) -> list[QRectF]:
        """Places of the layer's arrows and words, which names must keep clear of."""
        return []

    def notes(self, scene: Scene, projection: Drawn, /) -> list[str]:
        """Sentences for the plot to put where they hide the fewest points."""
        return []


class Layer2D(Layer[Projection2D]):
    """Drawn in the flat view."""

    projections = (Projection2D,)


class Layer3D(Layer[Projection3D]):
    """Drawn in the 3-D view."""

    projections = (Projection3D,)


class SharedLayer(Layer[Projection]):
    """Drawn in both views."""

    projections = (Projection2D, Projection3D)
