"""The settings and the notation that a set of exercises was made with."""

import json
import re
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from perceptron_gui.files.disk import read_bytes, reading, replacing
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.settings import SPECS, Settings, differences
from perceptron_gui.wording.notation import BIASES, BiasName

CONVENTIONS, KEY = "conventions.json", "key.csv"
_KEY_HEADING = re.compile(rb"\W*exercise\W+updates\W+w1\W+w2\W+b\b")


@dataclass(frozen=True)
class Conventions:
    """What a set was made with: the `settings` that are not defaults, and the bias's `notation`."""

    settings: dict[str, Any] = field(default_factory=dict)
    notation: BiasName = "b"


def for_students(settings: Settings) -> Settings:
    """Return the settings without the seed, where it only chose the points."""
    return settings if settings.draws_from_seed else replace(settings, seed=Settings.seed)


def write_conventions(settings: Settings, notation: BiasName, folder: Path) -> None:
    """Save a set's conventions, even the defaults, so that no other settings carry over to it."""
    fields = differences(Settings(), for_students(settings))
    if notation != "b":
        fields["notation"] = notation
    with replacing(folder / CONVENTIONS) as file:
        file.write(json.dumps(fields, indent=1).encode())


def conventions_for(path: Path) -> Conventions | None:
    """Read the conventions of the set that is or holds `path`. Return None if there is no set."""
    folder = path if path.is_dir() else path.parent
    if (folder / CONVENTIONS).exists():
        return _read(folder / CONVENTIONS)
    # Release 0.2.0 wrote no such file for a set with the default options.
    return Conventions() if _is_key(folder / KEY) else None


def _read(path: Path) -> Conventions:
    try:
        fields = json.loads(read_bytes(path))
    except ValueError:
        fields = None
    notation = fields.pop("notation", "b") if isinstance(fields, dict) else None
    if notation not in list(BIASES) or not set(fields) <= set(SPECS):
        raise InputError(f"{path} is damaged: it should hold the training options that were set.")
    return Conventions(fields, notation)


def _is_key(path: Path) -> bool:
    if not path.is_file():
        return False
    with reading(path) as file:
        return bool(_KEY_HEADING.match(file.read(100)))
