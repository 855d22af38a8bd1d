"""Makes a `Dataset` of the chosen columns of a table, and says what was left out."""

from dataclasses import dataclass

import numpy as np

from perceptron_gui.files.tables.categories import WordFeature, word_feature, words_as_numbers
from perceptron_gui.files.tables.features import holds_words, is_row_number, why_no_feature
from perceptron_gui.files.tables.labels import LabelClasses, checked_label
from perceptron_gui.files.tables.names import (
    find_class,
    opposite,
    order_classes,
    short_list,
    shortened,
    unique_names,
)
from perceptron_gui.files.tables.table import Table
from perceptron_gui.learning.data.dataset import Dataset, Mask, labels_of
from perceptron_gui.learning.data.limits import MAX_CLASSES, MAX_VALUE, check_size
from perceptron_gui.learning.errors import InputError
from perceptron_gui.wording.notation import is_sign_of
from perceptron_gui.wording.numbers import counted


@dataclass(frozen=True)
class ColumnChoice:
    """The columns to train on, by their index, and the classes that are +1 and −1.

    A label of several columns is one-hot. A class of None stands for all the rest. Where both are
    None, every class is kept as it is.
    """

    label: tuple[int, ...]
    features: tuple[int, ...]
    positive: str | None
    negative: str | None


@dataclass(frozen=True)
class ExtractedPoints:
    """The points of a table, and a `summary` of them for the user, which ends with `remarks`.

    Those say how any words became numbers, and then what was `left_out`.
    `skipped_rows` counts the rows that lack their label or a feature. `taken` is True for each
    row of the table that became a point.
    """

    dataset: Dataset
    skipped_rows: int
    summary: str
    left_out: str
    taken: Mask
    remarks: str


def extract_points(table: Table, choice: ColumnChoice) -> ExtractedPoints:
    r"""Make points of the complete rows of the chosen classes.

    >>> from perceptron_gui.files.tables import parse_table
    >>> table = parse_table("size,kind\n1.5,rock\n?,rock\n2.5,mine")
    >>> extracted = extract_points(table, ColumnChoice((1,), (0,), "mine", "rock"))
    >>> extracted.dataset.labels.tolist(), extracted.left_out
    ([-1, 1], 'Left out: 1 incomplete row, from line 3.')
    """
    if not choice.features:
        raise InputError("Choose at least one feature.")
    label = checked_label(table, choice.label, choice.features)
    class_names, signs = _signs(label, choice)
    of_row = label.classes.of_row
    labels = np.array([*signs, 0], np.int8).take(of_row)
    chosen = labels != 0
    usable = chosen.copy()
    words = {
        index: word_feature(table, index, choice.label[-1])
        for index in choice.features
        if holds_words(table, index, choice.label[-1]) and table.columns[index].words[chosen].any()
    }
    for index in choice.features:
        is_word = index in words
        usable &= (
            words[index].categories.of_row >= 0 if is_word else _numbers_in(table, index, chosen)
        )
    rows = int(np.count_nonzero(usable))
    if not rows:
        raise InputError("No row is complete: each lacks its label or one of the features.")

    kept = slice(None) if rows == len(table) else usable  # a slice copies nothing
    names = _feature_names(table, choice.features, words, rows)
    points = np.empty((rows, len(names)))
    place = 0
    for index in choice.features:
        is_word = index in words
        for values in (
            words[index].values(kept) if is_word else [table.columns[index].numbers[kept]]
        ):
            points[:, place] = values
            place += 1
    has_name = table.has_header and len(choice.label) == 1
    label_name = table.names[choice.label[0]] if has_name else "label"
    dataset = Dataset(points, labels[kept], names, class_names, label_name)

    incomplete = (chosen & ~usable) | (of_row < 0)
    left_out = _left_out(table, choice, incomplete, rows, bool(words))
    remarks = f"{words_as_numbers(list(words.values()))} {left_out}".strip()
    columns = [table.names[index] for index in choice.features]
    summary = (
        f"{counted(rows, 'row')}; classes from {label.name} ({_classes_in_words(class_names)}); "
        f"{counted(len(names), 'feature')}{':' if len(names) == len(columns) else ' from'} "
        f"{short_list(columns, 6)}. {remarks}"
    )
    skipped = int(np.count_nonzero(incomplete))
    return ExtractedPoints(dataset, skipped, summary.strip(), left_out, usable, remarks)


def _feature_names(
    table: Table, features: tuple[int, ...], words: dict[int, WordFeature], rows: int
) -> tuple[str, ...]:
    """Name the features, or refuse them if the columns for `words` would pass a limit."""
    names: list[str] = []
    for index in features:
        names += words[index].names if index in words else [table.names[index]]
    try:
        check_size(rows, len(names) + 1)
    except InputError as error:
        raise InputError(
            f"With a column for each category there are {len(names):,} features. {error} "
            "Choose fewer columns of words (--features), or use part of the rows."
        ) from None
    return unique_names(names)


def _left_out(
    table: Table, choice: ColumnChoice, incomplete: Mask, rows_taken: int, with_words: bool
) -> str:
    notes = _unused_columns(table, choice, with_words)
    skipped = int(np.count_nonzero(incomplete))
    if skipped:
        line = table.place(int(incomplete.argmax()))
        notes.append(f"{counted(skipped, 'incomplete row')}, from {line}")
    if others := len(table) - rows_taken - skipped:
        notes.append(f"{counted(others, 'row')} of other classes")
    notes += table.left_out
    return f"Left out: {'; '.join(notes)}." if notes else ""


def _classes_in_words(names: tuple[str, ...]) -> str:
    if len(names) > 2:
        return short_list(names)
    if is_sign_of(names[0], -1) and is_sign_of(names[1], 1):
        return "−1 and +1"
    return f"−1: {shortened(names[0])}, +1: {shortened(names[1])}"


def stray_cell(table: Table, index: int, rows: Mask) -> str | None:
    """Return a message on the first word that these `rows` have in a column of numbers, if any."""
    strays = table.columns[index].words & rows
    if not strays.any():
        return None
    return f"{table.locate(int(strays.argmax()), index)}, which is not a number."


def _numbers_in(table: Table, index: int, rows: Mask) -> Mask:
    """Find the rows with a number in this column. Words and huge values in `rows` are refused."""
    if stray := stray_cell(table, index, rows):
        raise InputError(stray)
    numbers = table.columns[index].numbers
    huge = ((numbers > MAX_VALUE) | (numbers < -MAX_VALUE)) & rows
    if huge.any():
        place = table.locate(int(huge.argmax()), index)
        raise InputError(f"{place}. Values must be finite and within ±1e100.")
    return ~np.isnan(numbers)


def _signs(label: LabelClasses, choice: ColumnChoice) -> tuple[tuple[str, ...], list[int]]:
    """Return the class names, and the label that each class gets, or 0 if it is left out."""
    names = label.classes.names
    known = list(dict.fromkeys([*names, *label.declared]))
    negative, positive = (
        None if name is None else find_class(name, known, label.name)
        for name in (choice.negative, choice.positive)
    )
    if negative is not None and positive is not None:
        if negative == positive:
            raise InputError("Choose two different classes, or one against the rest.")
        sign_of = {negative: -1, positive: 1}
        return (negative, positive), [sign_of.get(name, 0) for name in names]
    if positive is not None:
        signs = [1 if name == positive else -1 for name in names]
        return (_name_of_rest(names, positive), positive), signs
    if negative is not None:
        signs = [-1 if name == negative else 1 for name in names]
        return (negative, _name_of_rest(names, negative)), signs
    return _all_classes(label)


def _all_classes(label: LabelClasses) -> tuple[tuple[str, ...], list[int]]:
    found = label.classes.names
    names = label.declared if set(found) <= set(label.declared) else tuple(order_classes(found))
    if not 2 <= len(names) <= MAX_CLASSES:
        raise InputError(
            f"Column {label.name} has {len(names)} classes: {short_list(names, 30)}. "
            f"Training on them all takes 2 to {MAX_CLASSES}."
        )
    return names, labels_of(np.array([names.index(name) for name in found])).tolist()


def _name_of_rest(names: tuple[str, ...], chosen: str) -> str:
    rest = [name for name in names if name != chosen]
    if not rest:
        return opposite(chosen)
    return rest[0] if len(rest) == 1 else f"not {chosen}"


def _unused_columns(table: Table, choice: ColumnChoice, with_words: bool) -> list[str]:
    used = {*choice.label, *choice.features}
    by_reason: dict[str, list[str]] = {}
    for index, column in enumerate(table.columns):
        if index not in used and (column.heading or not column.is_empty):
            otherwise = "an id" if is_row_number(table, index) else "not chosen"
            reason = why_no_feature(table, index, choice.label[-1], with_words) or otherwise
            by_reason.setdefault(reason, []).append(table.names[index])
    return [f"{short_list(names, 6)} ({reason})" for reason, names in by_reason.items()]
