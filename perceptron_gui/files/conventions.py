"""The file that says which training options a folder of exercises was set with."""

import json
import re
from pathlib import Path

from perceptron_gui.files.atomic import read_bytes, replacing
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.settings import SPECS, Settings, differences

CONVENTIONS = "conventions.json"
_EXERCISE = re.compile(r"[0-9]{2,4}\.csv")


def write_conventions(settings: Settings, folder: Path) -> None:
    """The defaults need no file."""
    conventions = differences(Settings(), settings)
    if not settings.draws_from_seed:
        conventions.pop("seed", None)  # it only chose the points
    if conventions:
        with replacing(folder / CONVENTIONS) as file:
            file.write(json.dumps(conventions, indent=1).encode())


def conventions_for(path: Path) -> dict[str, object]:
    """The settings that a folder of exercises, or one exercise in it, was set with."""
    if not path.is_dir() and not _EXERCISE.fullmatch(path.name):
        return {}
    file = (path if path.is_dir() else path.parent) / CONVENTIONS
    if not file.exists():
        return {}
    try:
        conventions = json.loads(read_bytes(file))
    except ValueError:
        conventions = None
    if not isinstance(conventions, dict) or not set(conventions) <= set(SPECS):
        raise InputError(f"{file} is damaged: it should hold the training options that were set.")
    return conventions
