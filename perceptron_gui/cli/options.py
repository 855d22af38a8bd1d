"""The command line's grammar."""

import re
from argparse import SUPPRESS, ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Sequence
from pathlib import Path

from perceptron_gui.cli import export_command, homework_commands
from perceptron_gui.files.sources import Source
from perceptron_gui.files.tables import DataOptions
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.settings import SPECS, Settings, parse_setting

_COMMANDS = {
    "train": "Train without a window, and print the result.",
    "check": "Say whether the data is linearly separable, with the proof.",
    "export": "Write a picture, a film, a table or a lesson.",
    "exercises": "Make a folder of different homework exercises, with their key.",
    "mark": "Check a student's weights, or a whole class's, and name the likely slip.",
    "examples": "List the built-in examples.",
}
_USAGES = {"examples": None, "exercises": "perceptron-gui exercises -o FOLDER [options]"}
_DATA_OPTIONS = {
    "label": ("COLUMN", "The label's column: a name, or a number from 1. One-hot: 3-5."),
    "features": ("COLUMNS", "The feature columns, such as 1,3 or 3-7."),
    "positive": ("CLASS", "The class that is +1. Alone, it stands against the rest."),
    "negative": ("CLASS", "The class that is -1."),
    "encoding": ("NAME", "The encoding of a file that is not Unicode, such as gbk or cp1251."),
}


def parse(arguments: Sequence[str]) -> tuple[str, Namespace]:
    """The command's name, and its options with `source` made a `Source`."""
    command = "window"
    if arguments and arguments[0] in _COMMANDS:
        command, arguments = arguments[0], arguments[1:]
    options = _parser(command).parse_args(_with_negatives_attached(arguments))
    if command == "exercises":
        options.source = Source(settings=_settings(options))
    elif command != "examples":
        options.source = _source(options, required=command != "window")
    return command, options


def _parser(command: str) -> ArgumentParser:
    others = "\n".join(f"  {name:<11}{summary}" for name, summary in _COMMANDS.items())
    opening = f"Open the window, and watch a perceptron learn.\n\nother commands:\n{others}"
    prog = f"perceptron-gui {command}".removesuffix(" window")
    parser = ArgumentParser(
        prog,
        usage=_USAGES.get(command, f"{prog} [SOURCE] [options]"),
        description=_COMMANDS.get(command, opening),
        formatter_class=RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    if command == "examples":
        return parser
    if command == "exercises":
        homework_commands.add_exercise_options(parser)
        _add_training_options(parser)
        return parser
    add = parser.add_argument
    add("source", nargs="?", type=Path, metavar="SOURCE", help="A data file or a saved lesson.")
    add("--example", metavar="NAME", help="A built-in example, in place of SOURCE.")
    if command in ("train", "check", "mark"):
        add("--json", action="store_true", help="Print one JSON object.")
    if command == "train":
        add("--predict", action="append", default=[], metavar="X1,X2,...", help="Classify a point.")
        add("--compare", action="store_true", help="Score the rules, the family and baselines.")
    if command == "check":
        add("--labellings", action="store_true", help="Count those that a line can make.")
    if command == "mark":
        homework_commands.add_mark_options(parser)
    if command == "window":
        add("--present", action="store_true", help="Start in presentation mode.")
    if command == "export":
        export_command.add_options(parser)
    add = parser.add_argument_group("data options").add_argument
    for name, (metavar, help) in _DATA_OPTIONS.items():
        add(f"--{name}", metavar=metavar, help=help)
    add("--transpose", action="store_true", help="Read each column as a point.")
    _add_training_options(parser)
    return parser


def _add_training_options(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("training options").add_argument
    for name, spec in SPECS.items():
        flag, default = f"--{name.replace('_', '-')}", getattr(Settings, name)
        if spec.kind is bool:
            add(flag, action="store_true", default=SUPPRESS, help=spec.help)
        else:
            text = spec.help if default is None else f"{spec.help} Default: {default}."
            metavar = "|".join(spec.choices) or ("START" if name == "init" else "N")
            add(flag, default=SUPPRESS, metavar=metavar, help=text)


def _with_negatives_attached(arguments: Sequence[str]) -> list[str]:
    """argparse would take the value in `--predict -1,2` for an option."""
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
    return Source(
        options.source,
        options.example,
        DataOptions(**{name: getattr(options, name) for name in (*_DATA_OPTIONS, "transpose")}),
        _settings(options),
    )


def _settings(options: Namespace) -> dict[str, object]:
    """Those that were given."""
    settings: dict[str, object] = {}
    for name, value in vars(options).items():
        if name in SPECS:
            settings[name] = value if SPECS[name].kind is bool else parse_setting(name, value)
    return settings
