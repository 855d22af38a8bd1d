"""Parses the command line, and declares the options that several commands share."""

import re
from argparse import SUPPRESS, ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Callable, Sequence
from dataclasses import replace
from importlib import import_module
from pathlib import Path

from perceptron_gui.cli.commands import SUMMARIES
from perceptron_gui.files.data_files import DataFiles
from perceptron_gui.files.sources import Source
from perceptron_gui.files.tables import DataOptions
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.settings import SPECS, Settings, parse_setting
from perceptron_gui.learning.settings.spec import Flag, Start, as_typed

_DATA_OPTIONS = {
    "label": ("COLUMN", "The label's column: a name, or a number from 1. One-hot: 3-5."),
    "features": ("COLUMNS", "The feature columns, such as 1,3 or 3-7."),
    "positive": ("CLASS", "The class that is +1. Alone, it stands against the rest."),
    "negative": ("CLASS", "The class that is -1."),
    "encoding": ("NAME", "The encoding of a file that is not Unicode, such as gbk or cp1251."),
    "sheet": ("NAME", "The sheet of a workbook, or the variable of an .npz or .mat file."),
}


def parse(arguments: Sequence[str]) -> tuple[Callable[[Namespace], None], Namespace]:
    """Return the `run` function of the command that was typed, and the options to call it with.

    The file, the data options and the settings are gathered in `source`, which is a `Source`.

    >>> run, options = parse(["train", "pets.csv", "--rate", "0.5"])
    >>> options.source.path.name, options.source.settings
    ('pets.csv', {'rate': 0.5})
    """
    name = "window"
    if arguments and arguments[0] in SUMMARIES:
        name, arguments = arguments[0], arguments[1:]
    command = import_module(f"perceptron_gui.cli.commands.{name}")
    parser = _parser(name)
    command.add_options(parser)
    options = parser.parse_intermixed_args(_with_negatives_attached(arguments))
    if name == "exercises":
        options.source = Source(settings=_settings(options))
    elif name != "examples":
        options.source = _source(options, required=name != "window")
    return command.run, options


def _parser(name: str) -> ArgumentParser:
    """Make a command's parser, with the options that it shares with other commands."""
    parser = ArgumentParser(formatter_class=RawDescriptionHelpFormatter, allow_abbrev=False)
    if name == "window":
        others = "\n".join(f"  {other:<11}{summary}" for other, summary in SUMMARIES.items())
        opening = f"Open the window, and watch a perceptron learn.\n\nother commands:\n{others}"
        parser.prog, parser.description = "perceptron-gui", opening
    else:
        parser.prog, parser.description = f"perceptron-gui {name}", SUMMARIES[name]
    if name == "exercises":
        parser.usage = "%(prog)s -o FOLDER [options]"
        _add_training_options(parser)
    elif name != "examples":
        parser.usage = "%(prog)s [SOURCE ...] [options]"
        _add_source_options(parser)
        _add_training_options(parser)
    return parser


def _add_source_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    source = "A data file or a saved lesson. Several data files are one class each."
    add("source", nargs="*", type=Path, metavar="SOURCE", help=source)
    add("--example", metavar="NAME", help="A built-in example, in place of SOURCE.")
    add = parser.add_argument_group("data options").add_argument
    for name, (metavar, help) in _DATA_OPTIONS.items():
        add(f"--{name}", metavar=metavar, help=help)
    add("--transpose", action="store_true", help="Read each column as a point.")
    add("--labels", type=Path, metavar="FILE", help="A second file, with the points' classes.")
    test = "A file of test points with the same columns, in place of --test-share."
    add("--test", type=Path, action="append", default=[], metavar="FILE", help=test)
    add("--test-labels", type=Path, metavar="FILE", help="A file with the test points' classes.")


def _add_training_options(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("training options").add_argument
    for name, spec in SPECS.items():
        flag, default = f"--{as_typed(name)}", getattr(Settings, name)
        if isinstance(spec, Flag):
            add(flag, action="store_true", default=SUPPRESS, help=spec.help)
        else:
            text = spec.help if default is None else f"{spec.help} Default: {default}."
            metavar = "|".join(spec.choices) or ("START" if isinstance(spec, Start) else "N")
            add(flag, default=SUPPRESS, metavar=metavar, help=text)


def _with_negatives_attached(arguments: Sequence[str]) -> list[str]:
    """Turn `--predict -1,2` into `--predict=-1,2`, or argparse takes the value for an option."""
    joined: list[str] = []
    for argument in arguments:
        if joined and re.fullmatch(r"--[a-z0-9-]+", joined[-1]) and re.match(r"-[\d.]", argument):
            joined[-1] += f"={argument}"
        else:
            joined.append(argument)
    return joined


def _source(options: Namespace, required: bool) -> Source:
    if options.source and options.example:
        raise InputError("Give either a file or --example, not both.")
    if required and not (options.source or options.example):
        raise InputError("Name a data file or a lesson, or give --example NAME.")
    files = DataFiles(
        tuple(options.source), options.labels, tuple(options.test), options.test_labels
    )
    if files.paths and not files.train:
        raise InputError("--labels and --test go with a data file of training points. Name it too.")
    source = Source.of_files(files) if files.train else Source(example=options.example)
    data = DataOptions(**{name: getattr(options, name) for name in (*_DATA_OPTIONS, "transpose")})
    return replace(source, data=data, settings=_settings(options))


def _settings(options: Namespace) -> dict[str, object]:
    """Return the settings that were typed, by their names."""
    settings: dict[str, object] = {}
    for name, value in vars(options).items():
        if name in SPECS:
            settings[name] = value if isinstance(SPECS[name], Flag) else parse_setting(name, value)
    return settings
