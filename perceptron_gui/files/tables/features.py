"""Says which columns are no features by default, such as text and ids, and why."""

import re
from collections import Counter

import numpy as np

from perceptron_gui.files.tables.categories import MAX_CATEGORIES, categories_in
from perceptron_gui.files.tables.cells import is_number, is_word
from perceptron_gui.files.tables.names import may_name_an_id, name_words, names_a_label, names_an_id
from perceptron_gui.files.tables.table import HEAD_ROWS, Table, TableColumn
from perceptron_gui.learning.data.dataset import Floats, Mask

MANY_ROWS = 20  # from here on, a pattern in a column is no accident
TOO_MANY_CATEGORIES = f"over {MAX_CATEGORIES} categories"
_FEWEST_COUNTED_ROWS = 5
_REMARK_NAME = re.compile(r"split|(sub)?set|notes?|comments?|remarks?")
# A number behind a symbol or before a unit, but no code such as S-01, #12 or img1.png.
_AMOUNT = re.compile(r"[+\-−]?(\D*[^\w\s#./-] ?|)[+\-−]?(\d[\d.,]*)(\D*)")


def why_no_feature(table: Table, index: int, label: int, with_words: bool = False) -> str | None:
    """Return why column `index` is not trained on beside column `label`, or None if it is.

    `with_words`, a column of a few categories is a feature too.
    """
    column = table.columns[index]
    as_words = with_words and holds_words(table, index, label)
    if is_remark(column) if as_words else _is_text(column, table.labelled(label)):
        return "text"
    if not column.number_count and not column.word_count:
        return "empty"
    if table.columns[label].declared:
        return None
    if _repeats_label(table, index, label):
        return "the label again"
    if is_id(table, index):
        return "an id"
    if name_words(column.heading) in ("date", "datetime", "timestamp"):
        return "a date"
    if len(table) >= MANY_ROWS and column.number_count + column.word_count < len(table) / 2:
        return "mostly empty"
    return _why_no_categories(table, index, label) if as_words else None


def _why_no_categories(table: Table, index: int, label: int) -> str | None:
    categories = categories_in(table, index, label)
    count = len(categories.names if categories else table.columns[index].texts)
    if count > 2 and count >= np.count_nonzero(table.labelled(label)):
        return "an id"
    if count > MAX_CATEGORIES:
        return TOO_MANY_CATEGORIES
    return "one value" if count < 2 else None


def holds_words(table: Table, index: int, label: int) -> bool:
    """Say whether a feature would be made of the column's categories, rather than its numbers.

    One amount among numbers, such as 5more, is a category. Several, such as 5 kg, are not.
    """
    column = table.columns[index]
    if not column.word_count:
        return False
    rows = column.words & table.labelled(label)
    has_amounts = _are_amounts(column) and sum(map(is_word, column.texts[:HEAD_ROWS])) > 1
    return bool(rows.any()) and not has_amounts and _is_lettered(column, rows)


def is_remark(column: TableColumn) -> bool:
    """Say whether a column holds notes on some rows, or their side of a test split."""
    if names_a_label(column.heading) or column.is_numeric:
        return False
    rows = len(column.numbers)
    is_sparse = rows >= MANY_ROWS and column.word_count < rows / 4
    return is_sparse or bool(_REMARK_NAME.fullmatch(name_words(column.heading)))


def _is_text(column: TableColumn, labelled: Mask) -> bool:
    """Say whether it holds words or codes. Typing errors and units are for the user to settle."""
    if not column.word_count or _are_amounts(column):
        return False
    return _is_lettered(column, column.words & labelled)


def _is_lettered(column: TableColumn, rows: Mask) -> bool:
    """Say whether the words in these `rows` are too many to be typing errors."""
    if not column.is_numeric:
        return True
    has_letter = np.array([any(map(str.isalpha, text)) for text in column.texts])
    lettered = int(has_letter[column.codes[rows]].sum())
    return lettered >= 2 and lettered > len(rows) / 10


def _are_amounts(column: TableColumn) -> bool:
    """Say whether its words are each one number with the same thing attached, as in $5 or 5 kg."""
    cells = [text.strip() for text in column.texts[:HEAD_ROWS] if is_word(text)]
    amounts = [match for match in map(_AMOUNT.fullmatch, cells) if match and is_number(match[2])]
    attached = Counter((match[1], match[3]) for match in amounts)
    return max(attached.values(), default=0) > 0.8 * len(cells)


def _repeats_label(table: Table, index: int, label: int) -> bool:
    """Say whether it is a copy of the label. A feature may match too, so its name must agree."""
    column, heading = table.columns[index], table.columns[label].heading
    stem = name_words(heading).partition(" ")[0]
    related = len(stem) > 2 and name_words(column.heading).partition(" ")[0] == stem
    suspect = related or names_a_label(column.heading) or name_words(column.heading) == "y"
    enough = len(table) >= MANY_ROWS or names_a_label(column.heading)
    return suspect and enough and classes_match(column, table.columns[label])


def classes_match(one: TableColumn, other: TableColumn) -> bool:
    """Say whether each class of one column goes with just one class of the other."""
    if not one.classes or not other.classes or len(one.classes.names) != len(other.classes.names):
        return False
    count = len(one.classes.names)
    both = (one.classes.of_row >= 0) & (other.classes.of_row >= 0)
    pairs = one.classes.of_row[both].astype(np.int32) * count + other.classes.of_row[both]
    return len(np.unique(pairs)) == count > 1


def is_id(table: Table, index: int) -> bool:
    """Say whether a column identifies the rows, by its heading or by its long, distinct numbers."""
    column = table.columns[index]
    head = column.first_numbers
    whole = bool(np.all(head == np.floor(head)))
    if names_an_id(column.heading):
        return whole
    if not len(head) or not whole or column.distinct_count < 0.9 * len(head):
        return False
    leading = _is_leading(table, index)
    if table.has_header and may_name_an_id(column.heading):
        return leading or _counts_up(head)
    return leading and not table.has_header and _dwarfs_the_rest(table, index, head)


def is_row_number(table: Table, index: int) -> bool:
    """Say whether it is the first column and counts from 0 or 1, as a feature may do too."""
    column = table.columns[index]
    is_coordinate = re.fullmatch(r"[xy] ?\d*", name_words(column.heading))
    if not _is_leading(table, index) or table.columns[-1].declared or is_coordinate:
        return False
    head = column.first_numbers
    fewest = MANY_ROWS if table.is_like_export else _FEWEST_COUNTED_ROWS
    return len(head) >= fewest and head[0] in (0, 1) and _counts_up(head)


def _is_leading(table: Table, index: int) -> bool:
    return all(earlier.is_empty for earlier in table.columns[:index])


def _counts_up(numbers: Floats) -> bool:
    return bool(np.all(np.diff(numbers) == 1))


def _dwarfs_the_rest(table: Table, index: int, head: Floats) -> bool:
    """Say whether its numbers are like serial numbers: far above the rest, and not rounded."""
    others = [np.abs(column.numbers[:HEAD_ROWS]) for column in table.columns[index + 1 :]]
    sizes = [np.median(numbers[numbers >= 0]) for numbers in others if np.any(numbers >= 0)]
    if len(head) < MANY_ROWS or len(sizes) < 4 or np.mean(head % 10 == 0) > 0.4:
        return False
    return bool(np.median(head) >= max(1e5, 100 * float(max(sizes))))
