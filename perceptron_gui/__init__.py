"""Draw or load points and watch a perceptron learn."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .learning.estimator import Perceptron

__all__ = ["Perceptron", "show"]


def __getattr__(name: str) -> Any:
    if name != "Perceptron":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from .learning.estimator import Perceptron  # scikit-learn takes a second to import

    return Perceptron


def show(X: Any = None, y: Any = None, **options: Any) -> None:
    """Open the window on rows `X` with labels `y`. The keywords are the training options.

    In a script it returns when the window is closed. In IPython and Jupyter it returns at once.
    """
    from .files.lesson import Lesson
    from .learning.arrays import dataset_from
    from .learning.dataset import Dataset
    from .learning.problem import check_fit
    from .learning.settings import Settings
    from .ui.display import require_qt

    lesson = Lesson(Dataset() if X is None else dataset_from(X, y), Settings(**options))
    check_fit(lesson.dataset, lesson.settings)
    require_qt(window=True)
    from .ui.app import show_lesson

    show_lesson(lesson)
