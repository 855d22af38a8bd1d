"""The names of columns and classes: what they suggest, how they are matched, and their order."""

import json
import math
import re
import unicodedata
from collections.abc import Iterable, Sequence

from perceptron_gui.files.tables.cells import fold, to_number, with_ascii_digits
from perceptron_gui.learning.data.dataset import class_rank
from perceptron_gui.learning.errors import InputError

_LONGEST_SHOWN = 60  # letters of a name or a cell, in a message
_LABEL_NAME = re.compile(
    r"(.* )?(labels?|class|classes|targets?|outcome)( (name|value|variable))?"
    r"|species( name)?|diagnosis|output|survived|purchased|admitted|churn|klasse|classe|clase"
)
_ID_NAME = re.compile(r"(.* )?(id|uid|uuid)|id .*|rowid|userid|rownames|unnamed 0( \d+)?")
_SERIAL_NAME = re.compile(
    r"(.* )?(no|nr|num|number|code|key)|index|idx|row|serial|sn|sno|obs|observation|case|sample"
    r"|subject|patient|participant|student|record|point|example|"
)
_STRING = r'("(?:[^"\\\x00-\x1f]|\\["\\bfnrt]|\\u00[0-9a-f]{2})*")'
_DECLARATION = re.compile(
    rf"(.*) \((-1: {_STRING}, \+1: {_STRING}|classes: {_STRING}(?:, {_STRING}){{2,9}})\)", re.DOTALL
)

FEW_CLASSES = 12
_OPPOSITES = {"-1": "+1", "+1": "-1", "1": "-1", "0": "1", "-": "+", "+": "-"}


def name_words(name: str) -> str:
    """Split a name into lower-case words: `PassengerId` and `passenger_id` give `passenger id`."""
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name))).casefold()


def names_a_label(name: str) -> bool:
    """Say whether a heading is one that labels have, such as `class` or `target`."""
    return bool(_LABEL_NAME.fullmatch(name_words(name)))


def names_an_id(name: str) -> bool:
    """Say whether a heading is one that only ids have, such as `user_id`."""
    return bool(_ID_NAME.fullmatch(name_words(name)))


def may_name_an_id(name: str) -> bool:
    """Say whether a heading is one that both ids and measurements have, such as `index`."""
    return bool(_SERIAL_NAME.fullmatch(name_words(name)))


def declaring_heading(label_name: str, class_names: tuple[str, ...]) -> str:
    """Make a heading for the label column that *declares* the classes: it says which is which.

    >>> declaring_heading("kind", ("rock", "mine"))
    'kind (-1: "rock", +1: "mine")'
    """
    names = [json.dumps(name, ensure_ascii=False) for name in class_names]
    if len(names) > 2:
        return f"{label_name} (classes: {', '.join(names)})"
    return f"{label_name} (-1: {names[0]}, +1: {names[1]})"


def read_declaration(heading: str) -> tuple[str, tuple[str, ...]] | None:
    """Return the label's name and classes from a `declaring_heading`, or None from any other."""
    match = _DECLARATION.fullmatch(heading)
    return (match[1], tuple(map(json.loads, re.findall(_STRING, match[2])))) if match else None


def unique_names(headings: Sequence[str]) -> tuple[str, ...]:
    """Make the headings unique, with the column's number in place of a blank and after a repeat."""
    names: dict[str, None] = {}
    for number, heading in enumerate(headings, 1):
        name = heading or f"column {number}"
        while name in names:
            name = f"{name} ({number})"
        names[name] = None
    return tuple(names)


def short_list(names: Sequence[str], most: int = 12) -> str:
    """Join names for a one-line message. Those after the first `most` are only counted."""
    shown = ", ".join(map(shortened, names[:most]))
    return shown if len(names) <= most else f"{shown} and {len(names) - most:,} more"


def shortened(text: str) -> str:
    """Cut a name or a cell to one short line, for a message."""
    shown = text[: _LONGEST_SHOWN + 1]
    line = "".join(letter if letter.isprintable() else " " for letter in shown).strip()
    return line if len(text) <= _LONGEST_SHOWN else line[: _LONGEST_SHOWN - 1] + "…"


def find_columns(spec: str, names: Sequence[str]) -> tuple[int, ...]:
    """Return the indices of the columns that the user listed by name, by number or as a range.

    >>> find_columns("kind,1-2", ["x", "y", "z", "kind"])
    (3, 0, 1)
    """
    parts = [spec] if spec in names else [part.strip() for part in spec.split(",")]
    # Where the names are numbers themselves, a list is all names or all positions.
    all_names = all(part in names for part in parts)
    found: list[int] = []
    for part in parts:
        span = re.fullmatch(r"([0-9]{1,9})(?:\s*[-–]\s*([0-9]{1,9}))?", part)
        numbers = range(int(span[1]), int(span[2] or span[1]) + 1) if span else range(0)
        if numbers and numbers[0] >= 1 and numbers[-1] <= len(names) and not all_names:
            found += [number - 1 for number in numbers]
        else:
            found.append(_find_name(part, names))
    return tuple(dict.fromkeys(found))


def _find_name(wanted: str, names: Sequence[str]) -> int:
    if wanted in names:
        return names.index(wanted)
    keys = [fold(unicodedata.normalize("NFKC", name)) for name in names]
    key = fold(unicodedata.normalize("NFKC", wanted))
    if keys.count(key) == 1:
        return keys.index(key)
    raise InputError(
        f'There is no column "{shortened(wanted)}". '
        f"Give a name, or a number from 1 to {len(names)}. The columns are {short_list(names)}."
    )


def class_key(name: str, decimal: str = ".") -> float | str:
    """Return a key that is equal for `Yes` and `yes `, and for `1`, `+1` and `1.0`."""
    number = to_number(name, decimal)
    return fold(with_ascii_digits(name)) if math.isnan(number) else number


def order_classes(names: Sequence[str]) -> list[str]:
    """Sort class names with −1 first: `-` before `+`, numbers by size, words by the alphabet."""

    def rank(name: str) -> tuple[bool, float, str]:
        key = class_key(name)
        return class_rank(class_key(name, ",") if isinstance(key, str) else key)

    return sorted(sorted(names), key=rank)


def match_class(wanted: str, names: Sequence[str]) -> str | None:
    """Return the class that the user means, however they spell it, or None."""
    if wanted in names:
        return wanted
    return next((name for name in names if class_key(name) == class_key(wanted)), None)


def find_class(wanted: str, names: Sequence[str], column: str) -> str:
    """Return the class that the user means, or refuse it with a list of the column's classes."""
    found = match_class(wanted, names)
    if found is None:
        raise InputError(
            f'Column {shortened(column)} has no class "{shortened(wanted)}". '
            f"Its classes are {short_list(names)}."
        )
    return found


def are_signs(names: Iterable[str]) -> bool:
    """Say whether the names are one or two of −1, 0 and 1."""
    keys = {class_key(name) for name in names}
    return len(keys) <= 2 and keys <= {-1, 0, 1}


def are_whole(names: Sequence[str]) -> bool:
    """Say whether the names are a few whole numbers."""
    keys = [class_key(name) for name in names]
    whole = all(isinstance(key, float) and key.is_integer() for key in keys)
    return whole and 0 < len(keys) <= FEW_CLASSES


def are_numbered(names: Sequence[str]) -> bool:
    """Say whether the names are all the whole numbers from 0 or 1 up to a few."""
    keys = {class_key(name) for name in names}
    return are_whole(names) and any(keys == set(range(low, low + len(keys))) for low in (0, 1))


def means_yes(name: str) -> bool:
    """Say whether a class or a category is yes or true, or short for one of them."""
    return fold(name) in ("true", "t", "yes", "y")


def is_negative_alone(name: str) -> bool:
    """Say whether a class is −1 when a table holds no other class."""
    key = class_key(name)
    return key <= 0 if isinstance(key, float) else key in ("-", "no", "false", "negative")


def opposite(name: str) -> str:
    """Make a name for the other class, when a table holds only this one."""
    return _OPPOSITES.get(name, f"not {name}")
