"""The `examples` command, which lists the built-in examples."""

from argparse import ArgumentParser, Namespace

from perceptron_gui.files.lessons.folders import example_paths
from perceptron_gui.files.lessons.lesson_file import read_lesson


def add_options(parser: ArgumentParser) -> None:
    """This command has no options."""


def run(options: Namespace) -> None:
    for name, path in example_paths().items():
        lesson = read_lesson(path)
        credit = f" ({lesson.credit})" if lesson.credit else ""
        print(f"{name:<18}{lesson.title}{credit}")
