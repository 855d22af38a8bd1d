"""Guesses which column is the label, by a list of rules.

Each rule returns column indices: first the label, and then any *rivals*, which are likely enough
that the user must be asked. A rule that does not apply returns an empty list.
"""

from collections.abc import Sequence

import numpy as np

from perceptron_gui.files.tables.cells import is_exported_number
from perceptron_gui.files.tables.features import (
    MANY_ROWS,
    classes_match,
    holds_words,
    is_id,
    is_remark,
    is_row_number,
)
from perceptron_gui.files.tables.labels import OneHotFault, one_hot_fault, one_hot_run
from perceptron_gui.files.tables.names import (
    FEW_CLASSES,
    are_numbered,
    are_signs,
    are_whole,
    class_key,
    match_class,
    means_yes,
    name_words,
    names_a_label,
    short_list,
)
from perceptron_gui.files.tables.table import HEAD_ROWS, Table, TableColumn
from perceptron_gui.learning.errors import InputError

_ROWS_FOR_ONE_HOT = 4  # in fewer, a feature is too easily the opposite of the label
_MANY_ANSWERS = 5  # so many columns with the same categories are a list of questions


class LabelCandidates:
    """The columns that could be the label, by their index. Those that are `barred` can't be.

    - `data` are all columns but ids, remarks and empty ones, from `first` to `last`.
    - `classes` has the class names of each candidate.
    - `text` are the candidates that hold words, and `two_words` those with just two.
    - `few` are those whose few values look like classes, and `two` those of them with just two.
    """

    def __init__(self, table: Table, barred: Sequence[int]) -> None:
        self.table, self.barred = table, barred
        columns = table.columns
        filled = [index for index, column in enumerate(columns) if not column.is_empty]
        filled = [index for index in filled if not is_remark(columns[index])] or filled
        self.classes = {
            index: names
            for index in filled
            if index not in barred and (names := _class_names(columns[index]))
        }
        self.text = [index for index in self.classes if not columns[index].is_numeric]
        self.two_words = [index for index in self.text if len(self.classes[index]) == 2]

        data = [
            index for index in filled if not (is_id(table, index) or is_row_number(table, index))
        ]
        self.data = data or filled
        self.first, self.last = self.data[0], self.data[-1]
        self.last_classes = self.classes.get(self.last, ())

        # A short table may have just one point of each class, so that no value repeats.
        self.few = [
            index
            for index, names in self.classes.items()
            if _are_few(columns[index], names) or (index == self.last and are_numbered(names))
        ]
        self.two = [index for index in self.few if len(self.classes[index]) == 2]


def choose_label(found: LabelCandidates, wanted: Sequence[str]) -> list[tuple[int, ...]]:
    """Return the label's columns, and then those of any rivals. Only a one-hot label has several.

    `wanted` are the classes that the user named.
    """
    table = found.table
    if table.columns[-1].declared:
        return [(len(table.columns) - 1,)]
    # A class that is nowhere gets its message later, with the classes of the likely label.
    single = _holding(found, wanted) or _one_column(found)
    # A feature may be called "distance to target", but a label is never passed over in silence.
    if not _by_name(found) and not table.is_like_export:
        single += [index for index in _called_label(found) if index not in single]
    labels = _one_hot(found, single) or [(index,) for index in single]
    if not labels:
        raise InputError(
            "No column looks like a label, which has two or a few different values. "
            "Add one, or name it with --label. If the classes are in another file, give that with "
            f"--labels. The columns are {short_list(table.names)}."
        )
    return labels


def _holding(found: LabelCandidates, wanted: Sequence[str]) -> list[int]:
    """Choose among the columns that hold the `wanted` classes."""
    if not wanted:
        return []
    lacking = [
        index
        for index, names in found.classes.items()
        if not all(match_class(name, names) for name in wanted)
    ]
    return _one_column(LabelCandidates(found.table, barred=[*found.barred, *lacking]))


def _one_column(found: LabelCandidates) -> list[int]:
    """Try the rules for a label of one column, the surest first."""
    return (
        _by_name(found)
        or _last_of_words(found)
        or _called_y(found)
        or _last_of_two_numbers(found)
        or _last_of_one_class(found)
        or _only_one_of_two_classes(found)
        or _any_of_few_classes(found)
    )


def _called_label(found: LabelCandidates) -> list[int]:
    columns = found.table.columns
    free = [index for index in range(len(columns)) if index not in found.barred]
    return [index for index in free if names_a_label(columns[index].heading)]


def _by_name(found: LabelCandidates) -> list[int]:
    """Take a column with a heading such as `class`.

    Two classes go before more, words before numbers, and a later column before an earlier one.
    """
    columns, classes = found.table.columns, found.classes
    called = [index for index in classes if names_a_label(columns[index].heading)]
    likely = {*found.few, *found.text, found.last}
    named = [index for index in called if index in likely or len(classes[index]) <= 2]
    if not named and not found.table.is_like_export:  # an export's label is its last column
        named = [index for index in called if are_whole(classes[index])]
    if not named:
        return []
    named.sort(key=lambda index: (len(classes[index]) != 2, index not in found.text, -index))
    best, *others = named
    return [best, *(index for index in others if not classes_match(columns[index], columns[best]))]


def _last_of_words(found: LabelCandidates) -> list[int]:
    """Take a last column of words. If none repeats they may be names, and two classes go first."""
    last, first = found.last, found.first
    if last not in found.text or len(found.last_classes) < 2:
        return []
    if found.two and last not in (*found.few, *found.two_words):
        return [last, *found.two] if len(found.last_classes) <= FEW_CLASSES else []
    if _is_truth_table_of_words(found):
        return [last]
    if rivals := _among_words(found):
        return rivals
    # Without a header, nothing says which end the label is at.
    is_rival = not found.table.has_header and first in found.text and _surely_classes(found, first)
    return [last, first] if is_rival and first != last else [last]


def _among_words(found: LabelCandidates) -> list[int]:
    """Find the last column's rivals where all are words, so that it does not stand out.

    It may be one of many answers, such as y and n. Or the first may look more like a label: it
    has two classes and the last has more, or it alone says yes or no.
    """
    if not all(holds_words(found.table, index, found.last) for index in found.data):
        return []
    last, keys = found.last, set(map(class_key, found.last_classes))
    few = [index for index in found.few if index in found.data and len(found.classes[index]) > 1]
    alike = [index for index in few if set(map(class_key, found.classes[index])) <= keys]
    odd = [index for index in few if index not in alike and index in (found.first, *found.two)]
    if odd and len(alike) > max(2, len(few) / 2):
        return [*odd, last] if len(alike) >= _MANY_ANSWERS else [last, *odd]
    if found.first not in found.two:
        return []
    first_says_yes, last_says_yes = (
        any(map(means_yes, found.classes[index])) for index in (found.first, last)
    )
    return [last, found.first] if len(keys) > 2 or (first_says_yes and not last_says_yes) else []


def _called_y(found: LabelCandidates) -> list[int]:
    """Take a column called y, unless one called x shows that it is a coordinate."""
    names = [name_words(name) for name in found.table.names]
    called = [index for index in (*found.few, *found.text) if names[index] == "y"]
    return [] if "x" in names else called[:1]


def _last_of_two_numbers(found: LabelCandidates) -> list[int]:
    """Take a last column of two numbers. Two words go first, unless the numbers are signs."""
    last, first, names = found.last, found.first, found.last_classes
    if len(names) != 2:
        return []
    if last not in found.two:  # any column of two rows has two values
        return (found.two_words or [last]) if are_whole(names) else []
    if not are_signs(names):
        return [*found.two_words, last]
    is_rival = first in found.two_words and first in found.two
    return [last, first] if is_rival and not _is_truth_table_of_words(found) else [last]


def _last_of_one_class(found: LabelCandidates) -> list[int]:
    """Take a constant last column. It may be the only class, or come after the real label."""
    if found.last not in found.few or len(found.last_classes) > 1:
        return []
    if any(index in found.text for index in found.two):
        return []
    return [*found.two, found.last] if len(found.two) == 1 else [found.last]


def _only_one_of_two_classes(found: LabelCandidates) -> list[int]:
    """Take the only column with two classes, if it comes first or holds words."""
    if len(found.two) != 1 or found.two[0] not in (found.first, *found.text):
        return []
    varied = [index for index in found.few if len(found.classes[index]) > 2]
    # A last column of ratings, among others like it, is no rival. A few rows can't show that.
    is_short = len(found.table) < MANY_ROWS and not found.two_words
    may_be_classes = len(varied) == 1 or (is_short and are_numbered(found.last_classes))
    if found.last in varied and may_be_classes:
        return [*found.two, found.last]
    return [*found.two, *(index for index in varied if index in found.text)]


def _any_of_few_classes(found: LabelCandidates) -> list[int]:
    """Take any column with a few classes, and offer all the others as rivals."""
    places = dict.fromkeys([*found.text, found.last, found.first, *found.two])
    likely = [index for index in places if index in found.few and len(found.classes[index]) > 1]
    likely = likely or found.two_words
    if are_whole(found.last_classes) and not any(index in found.text for index in likely):
        return list(dict.fromkeys([*likely, found.last]))
    return likely


def _one_hot(found: LabelCandidates, single: list[int]) -> list[tuple[int, ...]]:
    """Take one-hot columns at either end. `single` is what the rules for one column chose."""
    table, usable = found.table, _usable(found)
    run = one_hot_run(table, usable[::-1]) or one_hot_run(table, usable)
    if not run or not _could_be_label(found, run):
        return []
    if single == [found.last] and name_words(table.names[found.last]) == "label":
        return []  # one-hot columns are headed by their classes, and none is called that
    # Beside another column of classes, these may be the dummies of a feature.
    rivals = [index for index in usable if index not in run and _surely_classes(found, index)]
    if usable[-1] not in run:
        if found.last in rivals or (table.is_like_export and single == [found.last]):
            return []
        rivals += [index for index in single if index not in (*run, *rivals)]
    elif table.is_like_export:
        return [(found.last,), run] if _ends_like_a_feature(found) else []
    elif rivals or _named(found) or len(table) < _ROWS_FOR_ONE_HOT:
        rivals = [*rivals[:1], run[-1]]
    return [run, *((index,) for index in rivals)]


def faulty_one_hot(found: LabelCandidates, label: int) -> OneHotFault | None:
    """Find columns, with `label` among them, that would be one-hot but for a few faulty rows.

    Otherwise the rest of them would be trained on, and give the answer away.
    """
    table, usable = found.table, _usable(found)
    # Where the features have two values too, a near miss in a short table is chance.
    are_all_two = all(index in found.two for index in usable)
    too_short = len(table) < (MANY_ROWS if are_all_two else _ROWS_FOR_ONE_HOT + 1)
    column = table.columns[label]
    if too_short or column.declared or names_a_label(column.heading):
        return None
    for columns in (usable[::-1], usable):
        fault = one_hot_fault(table, columns)
        if not fault or label not in fault.columns or not _could_be_label(found, fault.columns):
            continue
        if not table.is_like_export or _ends_like_a_feature(found):
            return fault
    return None


def _usable(found: LabelCandidates) -> list[int]:
    """Return the columns that hold numbers or classes."""
    columns = found.table.columns
    return [index for index in found.data if index in found.few or columns[index].is_numeric]


def _named(found: LabelCandidates) -> list[int]:
    return _by_name(found) or _called_y(found)


def _could_be_label(found: LabelCandidates, run: tuple[int, ...]) -> bool:
    columns = found.table.columns
    return (
        all(index in found.classes for index in run)
        and all(index in run for index in _named(found))
        and any(columns[index].is_numeric for index in found.data if index not in run)
        and not _is_truth_table(found)
    )


def _ends_like_a_feature(found: LabelCandidates) -> bool:
    """Say whether the last column spells 1 as 1.0, as an export spells only its features."""
    return bool(found.last_classes) and all(map(is_exported_number, found.last_classes))


def _surely_classes(found: LabelCandidates, index: int) -> bool:
    if index not in found.few or len(found.classes[index]) < 2:
        return False
    names = found.classes[index]
    is_coded = len(names) == 2 and are_whole(names) and len(found.table) >= MANY_ROWS
    return index in found.text or are_signs(names) or is_coded


def _is_truth_table(found: LabelCandidates) -> bool:
    """Say whether the columns before the last hold every combination of two values."""
    table, inputs = found.table, found.data[:-1]
    if len(table) < 2 ** len(inputs) or any(index not in found.two for index in inputs):
        return False
    points = np.column_stack([table.classes_in(index).of_row[:HEAD_ROWS] for index in inputs])
    return len(np.unique(points, axis=0)) == 2 ** len(inputs)


def _is_truth_table_of_words(found: LabelCandidates) -> bool:
    """Say whether the columns before the last hold each combination of two words just once."""
    inputs = found.data[:-1]
    is_complete = len(found.table) == 2 ** len(inputs) and _is_truth_table(found)
    return is_complete and all(index in found.text for index in inputs)


def _class_names(column: TableColumn) -> tuple[str, ...]:
    """Return a column's classes, or none for one of many numbers, which is never guessed."""
    if column.is_numeric and column.distinct_count > FEW_CLASSES:
        return ()
    return column.classes.names if column.classes else ()


def _are_few(column: TableColumn, names: Sequence[str]) -> bool:
    """Say whether a column has few enough different values, for its length, to be classes."""
    if are_signs(names):
        return True
    rows = len(column.numbers)
    repeats = len(names) <= FEW_CLASSES and len(names) < rows
    if not column.is_numeric:
        return repeats or len(names) == 1 or len(names) <= rows / 5
    return repeats and len(names) > 1 and (are_whole(names) or rows >= MANY_ROWS)
