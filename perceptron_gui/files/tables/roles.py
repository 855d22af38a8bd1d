"""Which column is the label, and which are no features."""

import re
from collections.abc import Sequence

import numpy as np

from ...learning.errors import InputError
from .classes import class_key, match_class
from .names import listed, may_name_an_id, names_a_label, names_an_id, words
from .table import HEAD_ROWS, Column, Table

_FEW_CLASSES = 12
_MANY_ROWS = 20  # from here on, a pattern in a column is no accident


def choose_label(table: Table, features: Sequence[int], wanted: Sequence[str]) -> list[int]:
    """The label, followed by its rivals if there is a doubt. `wanted` are classes asked for."""
    if table.columns[-1].declared:
        return [len(table.columns) - 1]
    filled = [index for index, column in enumerate(table.columns) if not column.is_empty]
    free = [index for index in filled if index not in features]
    classes = {index: found.names for index in free if (found := table.columns[index].classes)}
    classes = {index: names for index, names in classes.items() if names}
    holding = {
        index: names
        for index, names in classes.items()
        if all(match_class(name, names) for name in wanted)
    }
    # A class that is nowhere gets its message later, with the classes of the likely label.
    labels = _labels(table, holding, filled) or _labels(table, classes, filled)
    if not labels:
        raise InputError(
            "No column looks like a label, which has two or a few different values. "
            f"Add one, or name it with --label. The columns are {listed(table.names)}."
        )
    return labels


def _labels(table: Table, classes: dict[int, tuple[str, ...]], filled: list[int]) -> list[int]:
    columns, rows = table.columns, len(table)
    text = [index for index in classes if not columns[index].is_numeric]
    few = [index for index in classes if _holds_classes(columns[index], classes[index], rows)]
    two = [index for index in few if len(classes[index]) == 2]
    first = next((index for index in filled if not _is_id(table, index)), filled[0])
    last = filled[-1]

    named = [index for index in classes if names_a_label(columns[index].heading)]
    named = [index for index in named if index in few or index in text or len(classes[index]) < 3]
    if named:
        named.sort(key=lambda index: (len(classes[index]) != 2, index not in text, -index))
        return [named[0], *(i for i in named[1:] if not _pair_up(columns[i], columns[named[0]]))]
    if last in text and len(classes[last]) > 1 and (last in few or not two):
        return [last]
    called_y = [index for index in few if words(columns[index].heading) == "y"]
    has_x = any(words(name) == "x" for name in table.names)
    if called_y and not has_x:
        return called_y[:1]
    text_two = [index for index in text if len(classes[index]) == 2]
    if len(classes.get(last, ())) == 2 and (last in two or _are_whole(classes[last])):
        if last not in two or (text_two and not _are_signs(classes[last])):
            return [*text_two, *([last] if last in two or not text_two else [])]
        return [last, first] if first in text_two and first in two else [last]
    if last in few and len(classes[last]) == 1 and not set(two) & {first, *text}:
        return [last]
    if len(two) == 1 and (two[0] == first or two[0] in text):
        # A last column of ratings, among others like it, is no rival.
        varied = [index for index in few if len(classes[index]) > 2]
        return two + [index for index in varied if index in text or varied == [last]]
    likely = [
        i for i in few if i in two or (len(classes[i]) > 2 and (i in text or i in (first, last)))
    ]
    likely.sort(key=lambda index: (index not in text, index != last, index != first))
    if len(likely) == 1 and likely[0] not in (first, last, *text):
        return [likely[0], last]
    return likely or text_two or [index for index in (last,) if _are_whole(classes.get(index, ()))]


def _holds_classes(column: Column, names: Sequence[str], rows: int) -> bool:
    if _are_signs(names):
        return True
    repeats = len(names) <= _FEW_CLASSES and len(names) < rows
    if not column.is_numeric:
        return repeats or len(names) == 1 or len(names) <= rows / 5
    return repeats and len(names) > 1 and (_are_whole(names) or rows >= _MANY_ROWS)


def _are_signs(names: Sequence[str]) -> bool:
    return len(names) <= 2 and {class_key(name) for name in names} <= {-1, 0, 1}


def _are_whole(names: Sequence[str]) -> bool:
    keys = [class_key(name) for name in names]
    whole = all(isinstance(key, float) and key.is_integer() for key in keys)
    return whole and 0 < len(keys) <= _FEW_CLASSES


def why_no_feature(table: Table, index: int, label: int) -> str | None:
    """Why the column is not trained on by default, or None if it is."""
    column = table.columns[index]
    if not column.is_numeric:
        return "text" if column.words.any() else "empty"
    if table.columns[label].declared:
        return None
    if _repeats_label(table, index, label):
        return "the label again"
    if _is_id(table, index):
        return "an id"
    if len(table) >= _MANY_ROWS and column.number_count < len(table) / 2:
        return "mostly empty"
    return None


def _repeats_label(table: Table, index: int, label: int) -> bool:
    """A feature may match a label by chance or by nature, so the name must agree too."""
    column, heading = table.columns[index], table.columns[label].heading
    stem = words(heading).split()[:1]
    related = len("".join(stem)) > 2 and words(column.heading).split()[:1] == stem
    suspect = related or names_a_label(column.heading) or words(column.heading) == "y"
    enough = len(table) >= _MANY_ROWS or names_a_label(column.heading)
    return suspect and enough and _pair_up(column, table.columns[label])


def _pair_up(one: Column, other: Column) -> bool:
    """Whether each class of one goes with just one class of the other."""
    if not one.classes or not other.classes or len(one.classes.names) != len(other.classes.names):
        return False
    both = (one.classes.of_row >= 0) & (other.classes.of_row >= 0)
    pairs = (one.classes.of_row[both].astype(np.int32) << 16) + other.classes.of_row[both]
    return len(np.unique(pairs)) == len(one.classes.names) > 1


def _is_id(table: Table, index: int) -> bool:
    column = table.columns[index]
    head = column.numbers[:HEAD_ROWS]
    head = head[np.isfinite(head)]
    whole = bool(np.all(head == np.floor(head)))
    if names_an_id(column.heading):
        return whole
    if not len(head) or not whole or len(np.unique(head)) < 0.9 * len(head):
        return False
    leading = all(earlier.is_empty for earlier in table.columns[:index])
    counts = bool(np.all(np.diff(head) == 1))
    if table.has_header and may_name_an_id(column.heading):
        return leading or counts
    if not leading or len(table.columns) < 3 or re.fullmatch(r"[xy] ?\d*", words(column.heading)):
        return False
    if counts and head[0] in (0, 1):
        roomy = not table.has_header and len(table.columns) > 3
        return len(head) >= (5 if roomy else _MANY_ROWS)
    return not table.has_header and _dwarfs_the_rest(table, index, head)


def _dwarfs_the_rest(table: Table, index: int, head: np.ndarray) -> bool:
    """Sample numbers are long, not rounded as prices are, and unlike the other columns."""
    others = [np.abs(column.numbers[:HEAD_ROWS]) for column in table.columns[index + 1 :]]
    sizes = [np.median(numbers[numbers >= 0]) for numbers in others if np.any(numbers >= 0)]
    if len(head) < _MANY_ROWS or len(sizes) < 4 or np.mean(head % 10 == 0) > 0.4:
        return False
    return bool(np.median(head) >= max(1e5, 100 * float(max(sizes))))
