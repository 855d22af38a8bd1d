"""Puts menus into the bar, and fills those whose items come from files."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QMenuBar

from perceptron_gui.files.chapters import read_chapters
from perceptron_gui.files.examples import COURSE, TOPICS, example_paths, lessons_in
from perceptron_gui.files.lesson_file import read_lesson
from perceptron_gui.files.sources import Source
from perceptron_gui.ui.shell.actions.actions import Actions, Entry
from perceptron_gui.ui.shell.course import CourseController
from perceptron_gui.ui.shell.file_names import recent_files
from perceptron_gui.ui.widgets import button_text

Filler = Callable[[QMenu], None]
Opener = Callable[[Source], None]
SEPARATOR = None


@dataclass(frozen=True)
class Submenu:
    title: str
    fill: Filler

    def refill(self, menu: QMenu) -> None:
        """Each time that it opens."""
        menu.clear()
        self.fill(menu)


class Menu:
    """`add_rest` adds further items when it first opens, so that the start need not wait."""

    def __init__(
        self, title: str, *items: Entry | Submenu | None, add_rest: Filler | None = None
    ) -> None:
        self.title, self.items, self._add_rest = title, items, add_rest

    def add_to(self, bar: QMenuBar, actions: Actions) -> None:
        menu = bar.addMenu(self.title)
        for item in self.items:
            if isinstance(item, Entry):
                menu.addAction(actions[item.name])
            elif isinstance(item, Submenu):
                submenu = menu.addMenu(item.title)
                submenu.aboutToShow.connect(partial(item.refill, submenu))
            else:
                menu.addSeparator()
        if self._add_rest:
            once = Qt.ConnectionType.SingleShotConnection
            menu.aboutToShow.connect(partial(self._add_rest, menu), once)


def list_recent(open_source: Opener, menu: QMenu) -> None:
    for path in recent_files():
        text = f"{button_text(path.name)}  ({button_text(path.parent.name)})"
        menu.addAction(text, partial(open_source, Source(path)))
    if menu.isEmpty():
        menu.addAction("None yet").setEnabled(False)


def list_chapters(course: CourseController, menu: QMenu) -> None:
    for number, chapter in enumerate(read_chapters(lessons_in(COURSE)), 1):
        begin = partial(course.begin, COURSE, chapter.places.start)
        menu.addAction(f"&{number}  {button_text(chapter.title)}", begin)


def list_examples(open_source: Opener, menu: QMenu) -> None:
    paths = example_paths()

    def offer(names: Iterable[str], within: QMenu) -> None:
        for name in names:
            title = button_text(read_lesson(paths[name]).title)
            within.addAction(title, partial(open_source, Source(example=name)))

    with_topic = {name for names in TOPICS.values() for name in names}
    offer([name for name in paths if name not in with_topic], menu)
    for topic, names in TOPICS.items():
        offer(names, menu.addMenu(topic))
