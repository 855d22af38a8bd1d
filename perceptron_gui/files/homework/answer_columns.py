"""Finds the columns of the exercise and of the answer in a class's table, and reads their cells."""

import csv
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from perceptron_gui.files.homework.answer_table import HeadingTest, as_typed, column_name
from perceptron_gui.files.tables.dialect import trimmed
from perceptron_gui.files.tables.names import shortened
from perceptron_gui.learning.errors import InputError
from perceptron_gui.wording.homework.answers import (
    BIAS_BY_NAME,
    AnswerForm,
    read_numbers,
    read_weight,
)
from perceptron_gui.wording.notation import Bias
from perceptron_gui.wording.numbers import listed

# What was typed for --columns, or places from 0, or None for the columns with the usual names.
ChosenColumns = str | Sequence[int] | None

_EXERCISE = re.compile(
    r"(?:(?:exercise|ex\.?|no\.?)[ _-]?)?#? ?([0-9]{1,4})(?:[.,]0*|\.csv|\.pdf)?"
)
_WHOLE_QUESTION = re.compile(r"exercise ([0-9]{1,4})\b.{80}")  # as Moodle's report quotes it
_CLOZE_PART = re.compile(r"(?:^|;)\s*[^\W\d]{2,} [0-9]:")  # Moodle's "part 1:", in any language
_MOST_LISTED = 200


class ColumnsError(InputError):
    """The columns must be chosen, or chosen again, from those of the `heading`."""

    def __init__(self, cause: str, heading: list[str]) -> None:
        super().__init__(cause)
        self.heading = heading

    @property
    def listing(self) -> str:
        cells = trimmed(self.heading)
        lines = [f"{at:4}  {shortened(cell)}" for at, cell in enumerate(cells[:_MOST_LISTED], 1)]
        return "\n".join(lines if len(cells) <= _MOST_LISTED else [*lines, "   …"])


@dataclass(frozen=True)
class AnswerColumns:
    """Where a row's answer is. `weights` has one column for them all, or w1, w2 and any bias."""

    exercise: int
    weights: tuple[int, ...]
    bias: Bias  # how it is written there

    def exercise_in(self, row: list[str]) -> int | None:
        return exercise_number(row[self.exercise])

    def weights_in(self, row: list[str], form: AnswerForm, decimal: str) -> list[float]:
        """Read w1, w2 and b. Students differ, so `decimal` only settles a case like 1,234."""
        cells = [as_typed(row[at]) for at in self.weights]
        if not any(cell.strip("-") for cell in cells):  # Moodle writes a dash
            raise InputError("the answer is missing")
        if len(cells) == 1:
            return _whole_answer(cells[0], form)
        if form.problem.settings.no_bias and not any(cells[2:]):
            cells = [*cells[:2], "0"]
        names = "w1", "w2", column_name(self.bias.symbol)
        w1, w2, b = (_weight(name, cell, decimal) for name, cell in zip(names, cells, strict=True))
        return [w1, w2, self.bias.sign * b]

    def described(self, heading: list[str]) -> str:
        """Say which column was read as what, for the teacher to check."""
        roles = ["the answer"] if len(self.weights) == 1 else ["w₁", "w₂", self.bias.symbol]
        pairs = zip(["the exercise", *roles], (self.exercise, *self.weights), strict=False)
        return f"Read {listed([f'{role} from “{shortened(heading[at])}”' for role, at in pairs])}."


def exercise_number(cell: str) -> int | None:
    """Read an exercise's number, as a student may write it.

    >>> [exercise_number(cell) for cell in ("7", "07", "Exercise 7", "07.pdf", "7 or 8")]
    [7, 7, 7, 7, None]
    """
    text = column_name(cell)
    match = _EXERCISE.fullmatch(text) or _WHOLE_QUESTION.match(text)
    return int(match[1]) if match else None


def usual_columns(heading: list[str]) -> list[int]:
    """Find exercise, w1, w2 and any bias, or else exercise and answer, or else nothing."""
    names = [column_name(cell) for cell in heading]
    bias = [name for name in BIAS_BY_NAME if name in names][:1]
    for wanted in (["exercise", "w1", "w2", *bias], ["exercise", "answer"]):
        if set(wanted) <= set(names):
            return [names.index(name) for name in wanted]
    return []


def heading_test(chosen: ChosenColumns) -> HeadingTest:
    """Return what tells the heading from a title above it. Numbers fit any row, so they can't."""

    def is_heading(row: list[str]) -> bool:
        if isinstance(chosen, str) and not re.fullmatch(r"[0-9,\s–-]*", chosen):
            with suppress(ColumnsError):
                places = _typed_columns(chosen, row, "")
                return len(set(places)) == len(places) > 1
        return bool(usual_columns(row))

    return is_heading


def find_answer_columns(
    heading: list[str], chosen: ChosenColumns, name: str, notation: Bias, no_bias: bool
) -> AnswerColumns:
    """Find the columns in the file `name`. The bias is in the set's `notation`, unless named."""
    if chosen is None:
        places = usual_columns(heading)
        if not places or (len(places) == 3 and not no_bias):
            cause = f"{name} has no heading with the columns exercise, w1, w2, b."
            raise ColumnsError(cause, heading)
        names = [column_name(cell) for cell in heading]
        if twice := [names[at] for at in places if names.count(names[at]) > 1]:
            raise ColumnsError(f"{name} has more than one column {twice[0]}.", heading)
    else:
        places = _typed_columns(chosen, heading, name) if isinstance(chosen, str) else [*chosen]
        _check(places, heading, name, no_bias)
    exercise, *weights = places
    symbols = {_symbol_in(heading[at]): at for at in weights}
    for symbol, bias in BIAS_BY_NAME.items():
        if set(symbols) == {"w1", "w2", symbol}:  # the headings know better than the order
            return AnswerColumns(exercise, (symbols["w1"], symbols["w2"], symbols[symbol]), bias)
    if len(weights) == 3:
        notation = BIAS_BY_NAME.get(column_name(heading[weights[-1]]), notation)
    return AnswerColumns(exercise, tuple(weights), notation)


def _check(places: list[int], heading: list[str], name: str, no_bias: bool) -> None:
    if len(places) not in ((2, 3, 4) if no_bias else (2, 4)):
        cause = f"An exercise and its answer take 2 or 4 columns of {name}, not {len(places)}."
        raise ColumnsError(cause, heading)
    if max(places) >= len(heading):
        raise ColumnsError(f"{name} has no column {max(places) + 1}.", heading)
    if twice := [at for at in places if places.count(at) > 1]:
        raise ColumnsError(f"Column {twice[0] + 1} of {name} is chosen twice.", heading)
    if exercise_number(heading[places[0]]) is not None and _is_numbers(heading[places[1]]):
        cause = f"The chosen columns of {name} begin with numbers, but they need a row of headings."
        raise ColumnsError(cause, heading)


def _is_numbers(cell: str) -> bool:
    try:
        return bool(read_numbers(cell, wanted=1))
    except InputError:
        return False


def _symbol_in(heading: str) -> str | None:
    """Return the one weight that a heading asks for, as "What is w1?" does."""
    found = set(re.findall(r"\w+", column_name(heading))) & {"w1", "w2", *BIAS_BY_NAME}
    return found.pop() if len(found) == 1 else None


def _typed_columns(typed: str, heading: list[str], name: str) -> list[int]:
    """Read a list of numbers, ranges and headings. A heading may have commas, in quotes or not."""
    names = [_without_spaced_commas(cell) for cell in heading]
    parts = next(csv.reader([" ".join(typed.split())], skipinitialspace=True))
    places: list[int] = []
    while parts:
        joined = [_without_spaced_commas(",".join(parts[: end + 1])) for end in range(len(parts))]
        longest = max((end for end, text in enumerate(joined) if text in names), default=0)
        wanted, parts = joined[longest], parts[longest + 1 :]
        if span := re.fullmatch(r"([1-9][0-9]{0,3})(?: ?[-–] ?([0-9]{1,4}))?", wanted):
            found = list(range(int(span[1]) - 1, int(span[2] or span[1])))
            if found and found[-1] < len(names):
                places += found
                continue
        found = _headed(wanted, names)
        if len(found) != 1:
            how_many = "more than one column" if found else "no column"
            raise ColumnsError(f"{name} has {how_many} “{shortened(wanted)}”.", heading)
        places += found
    return places


def _without_spaced_commas(text: str) -> str:
    return re.sub(r" ?, ?", ",", column_name(text))


def _headed(wanted: str, names: list[str]) -> list[int]:
    """Find the columns with this heading, or else with these words in their heading."""
    if wanted in names or not wanted:
        return [at for at, name in enumerate(names) if name and name == wanted]
    # Canvas begins a heading with the question's id. Elsewhere in one, a number is just a number.
    words = rf"^{wanted}:" if wanted.isdecimal() else rf"(?<!\w){re.escape(wanted)}(?!\w)"
    found = [at for at, name in enumerate(names) if re.search(words, name)]
    # Forms repeat a question in the headings of its points and its feedback.
    return [at for at in found if all(names[at] in names[other] for other in found)] or found


def _whole_answer(cell: str, form: AnswerForm) -> list[float]:
    before, *blanks = _CLOZE_PART.split(cell)
    if not before and len(blanks) == len(form.symbols):
        return form.read_each(blanks)
    if "\\," in cell:  # Canvas joins blanks by commas, and escapes those that were typed
        cell = re.sub(r"(?<!\\),", ";", cell).replace("\\,", ",")
    return form.read(cell)


def _weight(name: str, cell: str, decimal: str) -> float:
    if re.fullmatch(r"\([0-9.,]+\)", cell):
        raise InputError(f"{name} is in brackets, which may be a spreadsheet’s minus sign")
    label, _, value = cell.partition("=")
    return read_weight(name, (value if column_name(label) == name else cell).replace(decimal, "."))
