"""No option is passed over in silence: one that has no effect is named on standard error."""

from perceptron_gui.cli.terminal import remark
from perceptron_gui.files.lesson import Lesson
from perceptron_gui.files.sources import Source
from perceptron_gui.learning.settings import Settings
from perceptron_gui.learning.settings.checks import unused
from perceptron_gui.learning.settings.spec import as_typed
from perceptron_gui.wording.numbers import listed


def settings_given(source: Source) -> list[str]:
    """Those that the options set to other than their default."""
    return [name for name, value in source.settings.items() if value != getattr(Settings, name)]


def remark_on_idle(source: Source, lesson: Lesson) -> None:
    """For a command that trains the lesson."""
    idle = unused(lesson.settings, len(lesson.dataset.class_names))
    remark_on_unused([name for name in settings_given(source) if name in idle])


def remark_on_unused(names: list[str], where: str = "with these settings") -> None:
    if names:
        options = listed([f"--{as_typed(name)}" for name in names])
        remark(f"{options} {'has' if len(names) == 1 else 'have'} no effect {where}.")
