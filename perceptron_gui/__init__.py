"""Draw or load points and watch a perceptron learn."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from perceptron_gui.learning.estimator import Perceptron

__all__ = ["Perceptron", "show"]


def __getattr__(name: str) -> Any:
    if name != "Perceptron":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    # Only now, because scikit-learn takes a second to import.
    from perceptron_gui.learning.estimator import Perceptron

    return Perceptron


def show(X: "ArrayLike | None" = None, y: "ArrayLike | None" = None, **options: Any) -> None:
    """Open the window on rows `X` with labels `y`. The keywords are the training options.

    In a script it returns when the window is closed. In IPython and Jupyter it returns at once.

    >>> show([[3, 3], [4, 3], [1, 1]], [1, 1, -1], rate=0.1)
    """
    from perceptron_gui.files.lessons.lesson import Lesson
    from perceptron_gui.learning.data.arrays import dataset_from
    from perceptron_gui.learning.data.dataset import Dataset
    from perceptron_gui.learning.settings import Settings
    from perceptron_gui.learning.settings.checks import check_fit
    from perceptron_gui.ui.display import require_qt

    lesson = Lesson(Dataset() if X is None else dataset_from(X, y), Settings(**options))
    check_fit(lesson.dataset, lesson.settings)
    require_qt(window=True)
    from perceptron_gui.ui.app import show_lesson

    show_lesson(lesson)
