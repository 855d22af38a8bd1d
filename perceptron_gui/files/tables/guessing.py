"""Guesses a table's label, features and classes, where the user's options leave them open.

A guess that could well be wrong comes with a `Doubt`. The window then asks, and a command stops.
"""

from dataclasses import dataclass
from itertools import groupby

from perceptron_gui.files.tables.categories import too_many_categories
from perceptron_gui.files.tables.cells import fold, is_number, is_word
from perceptron_gui.files.tables.features import (
    MANY_ROWS,
    TOO_MANY_CATEGORIES,
    holds_words,
    is_row_number,
    why_no_feature,
)
from perceptron_gui.files.tables.label_guessing import LabelCandidates, choose_label, faulty_one_hot
from perceptron_gui.files.tables.labels import (
    LabelClasses,
    checked_label,
    label_in,
    label_name,
    one_hot_run,
)
from perceptron_gui.files.tables.names import (
    are_signs,
    class_key,
    find_class,
    find_columns,
    is_negative_alone,
    names_a_label,
    short_list,
    shortened,
)
from perceptron_gui.files.tables.options import DataOptions
from perceptron_gui.files.tables.points import ColumnChoice, stray_cell
from perceptron_gui.files.tables.table import Table, TableColumn
from perceptron_gui.learning.errors import InputError

_FEWEST_POINTS = 4  # among fewer, two values in a row are mostly chance
_ENCODING_OPTION = "--encoding, such as gbk, cp932, cp1250 or cp1251."
_SIDE_BY_SIDE = "side by side. Put all the points in one block, with a column for the class."


@dataclass(frozen=True)
class Doubt:
    """Why the user must confirm a choice, and the options that do so on the command line."""

    cause: str
    remedy: str

    def __str__(self) -> str:
        return f"{self.cause} {self.remedy}"


@dataclass(frozen=True)
class ColumnGuess:
    """The likeliest columns and classes, and any reason to ask the user about them."""

    choice: ColumnChoice
    doubt: Doubt | None = None


_NO_OPTIONS = DataOptions()


def guess_columns(table: Table, options: DataOptions = _NO_OPTIONS) -> ColumnGuess:
    r"""Choose the columns and classes that `options` leave open.

    >>> from perceptron_gui.files.tables import parse_table
    >>> table = parse_table("id,size,kind\n7,1.5,rock\n9,2.5,mine")
    >>> guess_columns(table).choice
    ColumnChoice(label=(2,), features=(1,), positive='rock', negative='mine')
    >>> guess_columns(table, DataOptions(positive="mine")).choice.negative
    'rock'
    """
    if options.label is None and _repeats_its_headings(table):
        raise InputError(f"The headings repeat, as they do with classes or tables {_SIDE_BY_SIDE}")
    doubt, letters = _reading_doubt(table, options), _letters_doubt(table, options)
    try:
        choice, doubts = _choose(table, options)
    except InputError as error:
        doubt = doubt or _sheet_doubt(table, options, error)
        if doubt is None and letters:
            raise InputError(f"{letters} {error}") from error
        if doubt is None:
            raise
        # A table that was read wrongly may well have no label, so the doubt is the better message.
        return ColumnGuess(ColumnChoice((len(table.names) - 1,), (), None, None), doubt)
    if doubts and doubt is None:
        doubts = [letters, *doubts] if letters else doubts
        causes = " ".join(each.cause for each in doubts)
        doubt = Doubt(causes, " ".join(each.remedy for each in doubts))
    return ColumnGuess(choice, doubt)


def _sheet_doubt(table: Table, options: DataOptions, error: InputError) -> Doubt | None:
    """Offer the file's other sheets, where the one that was guessed can't be trained on."""
    if len(table.sheets) < 2 or table.sheet is None or options.sheet is not None:
        return None
    return Doubt(
        f"{shortened(table.sheet)} may be the wrong sheet. {error}",
        f"--sheet takes one of {short_list(table.sheets)}.",
    )


def _letters_doubt(table: Table, options: DataOptions) -> Doubt | None:
    """Warn that the encoding may be wrong, since no option can match a garbled name.

    This is no reason to ask by itself, but it goes before any other doubt.
    """
    if table.encoding.is_unicode or options.encoding:
        return None
    cause = f"The file was read as {table.encoding.name}, so its letters may be wrong."
    return Doubt(cause, f"If the letters look wrong, give {_ENCODING_OPTION}")


def _reading_doubt(table: Table, options: DataOptions) -> Doubt | None:
    """Return a doubt about how the whole table was read. Beside it, no other doubt matters."""
    if not table.encoding.fits:
        cause = "The file is not Unicode, and its encoding is not clear."
        return Doubt(cause, f"Name it with {_ENCODING_OPTION}")
    if options.label is not None or table.is_like_export or any(map(_says_label, table.columns)):
        return None
    if _has_points_in_columns(table):
        return _transposing_doubt(table)
    if _has_like_blocks(table):
        cause = f"Empty columns part the table, as they do with classes {_SIDE_BY_SIDE}"
        return Doubt(cause, "If it is one table, name the label with --label.")
    return None


def _transposing_doubt(table: Table) -> Doubt:
    """Ask whether the points are in the columns, with the likelier remedy first.

    Points in columns seldom have names, unless the rows do too.
    """
    cause = "may have one point in each column, and so need transposing."
    indexes = range(len(table.names))
    one_hot = one_hot_run(table, indexes[::-1])
    if not (table.has_header and (one_hot or table.columns[0].is_numeric)):
        remedy = "If so, give --transpose; if not, name the label with --label."
        return Doubt(f"The table {cause}", remedy)
    label = one_hot or (indexes[-1],)
    return Doubt(
        f"The label may be {_described(table, label)}, or the table {cause}",
        f"Name the label with --label {_numbered(label)}, or else give --transpose.",
    )


def _says_label(column: TableColumn) -> bool:
    return bool(column.declared) or names_a_label(column.heading)


def _choose(table: Table, options: DataOptions) -> tuple[ColumnChoice, list[Doubt]]:
    features = () if options.features is None else find_columns(options.features, table.names)
    if options.label is None:
        columns, no_features, label_doubt = _label(table, options, features)
    else:
        columns = no_features = tuple(sorted(find_columns(options.label, table.names)))
        label_doubt = None
    label = checked_label(table, columns, features)
    positive, negative, class_doubt = _classes(label, options)
    feature_doubt = None
    if not features:
        features, feature_doubt = _features(table, columns, no_features)
    doubts = [doubt for doubt in (label_doubt, class_doubt, feature_doubt) if doubt]
    return ColumnChoice(columns, features, positive, negative), doubts


def _label(
    table: Table, options: DataOptions, features: tuple[int, ...]
) -> tuple[tuple[int, ...], tuple[int, ...], Doubt | None]:
    """Return the label's columns, all the columns that would give it away, and any doubt."""
    wanted = [name for name in (options.positive, options.negative) if name is not None]
    candidates = LabelCandidates(table, features)
    labels = choose_label(candidates, wanted)
    best = labels[0]
    if len(best) == 1 and (fault := faulty_one_hot(candidates, best[0])):
        names = short_list([table.names[index] for index in fault.columns], 4)
        cause = f"Columns {names} look like one-hot classes, but {fault.slip}."
        remedy = "Correct that line, or choose the columns with --label and --features."
        return best, fault.columns, Doubt(cause, remedy)
    return best, best, _label_doubt(table, labels)


def _label_doubt(table: Table, labels: list[tuple[int, ...]]) -> Doubt | None:
    """Return any doubt about the first of these `labels`, which is the likeliest."""
    if len(labels) > 1:
        rivals = ", ".join(_described(table, columns) for columns in labels[:12])
        return Doubt(
            f"It is not clear which column is the label: {rivals}.", "Name it with --label."
        )
    best = labels[0]
    column, classes = table.columns[best[0]], label_in(table, best).classes
    if table.is_like_export or column.declared:
        return None
    if len(classes.names) > 2 and column.is_numeric and column.word_count:
        stray = stray_cell(table, best[0], column.words)
        return Doubt(f"{stray} It would be a class.", "Correct it, or name the label with --label.")
    if len(classes.names) == 1 and not _says_label(column):
        cause = f"The likeliest label, {label_name(table, best)}, has only one class."
        remedy = "Name the label with --label, or give --transpose if each column is a point."
        return Doubt(cause, remedy)
    return None


def _described(table: Table, columns: tuple[int, ...]) -> str:
    noun = "column" if len(columns) == 1 else "columns"
    return f"{label_name(table, columns)} ({noun} {_numbered(columns)})"


def _numbered(columns: tuple[int, ...]) -> str:
    """Write the columns as --label takes them, such as 3 or 3-5."""
    first, last = columns[0] + 1, columns[-1] + 1
    return f"{first}" if first == last else f"{first}-{last}"


def _classes(
    label: LabelClasses, options: DataOptions
) -> tuple[str | None, str | None, Doubt | None]:
    """Return the positive class, the negative class, and any doubt."""
    names = label.classes.names
    if not names:
        raise InputError(f"Column {label.name} is empty, so it can't be the label.")
    known = label.declared if set(names) <= set(label.declared) else names
    positive = find_class(options.positive, known, label.name) if options.positive else None
    negative = find_class(options.negative, known, label.name) if options.negative else None
    if positive is not None and positive == negative:
        raise InputError(f"--positive and --negative both name the class {shortened(positive)}.")
    rest = [name for name in known if name not in (positive, negative)]
    if len(known) > 2:
        if positive is not None or (options.all_classes and negative is None):
            return positive, negative, None
        doubt = Doubt(
            f"Column {label.name} has {len(names)} classes: {short_list(names, 30)}.",
            "Train on them all with --multiclass argmax, on one against the rest with "
            "--positive, or on two with --positive and --negative.",
        )
        return rest[0], negative, doubt
    # The classes that no option names take the places that are left, in their order.
    if positive is None and rest and (len(known) == 2 or not is_negative_alone(rest[0])):
        positive = rest.pop()
    if negative is None and rest:
        negative = rest[0]
    return positive, negative, None


def _features(
    table: Table, label: tuple[int, ...], no_features: tuple[int, ...]
) -> tuple[tuple[int, ...], Doubt | None]:
    """Return the feature columns, and any doubt. Those in `no_features` are never taken."""
    others = [index for index in range(len(table.names)) if index not in no_features]
    reasons = {index: why_no_feature(table, index, label[-1]) for index in others}
    features = [index for index in others if reasons[index] is None]
    if all(
        is_row_number(table, index) or holds_words(table, index, label[-1]) for index in features
    ):
        reasons = {
            index: why_no_feature(table, index, label[-1], with_words=True) for index in others
        }
        if words := _word_features(table, label[-1], reasons):
            return words
    if not features:
        unused = short_list([f"{table.names[index]} ({reasons[index]})" for index in others])
        raise InputError(
            f"There is no feature to train on beside the label {label_name(table, label)}"
            + (f": {unused}. Choose with --label and --features." if unused else ".")
        )
    features, doubt = _without_row_number(table, features)
    labelled = label_in(table, label).classes.of_row >= 0
    strays = {index: stray_cell(table, index, labelled) for index in features}
    stray = next(filter(None, strays.values()), None)
    clean = tuple(index for index in features if not strays[index])
    if stray and not clean:
        raise InputError(stray)
    if stray:
        doubt = Doubt(stray, "Correct it, or leave the column out with --features.")
    return clean, doubt


def _word_features(
    table: Table, label: int, reasons: dict[int, str | None]
) -> tuple[tuple[int, ...], Doubt | None] | None:
    """Return any columns of categories, and any doubt. `reasons` rule the other columns out."""
    features = [index for index, reason in reasons.items() if reason is None]
    words = tuple(index for index in features if holds_words(table, index, label))
    crowded = [index for index, reason in reasons.items() if reason == TOO_MANY_CATEGORIES]
    if crowded and not features:
        cause = too_many_categories(table, crowded[0], label)
        raise InputError(f"{cause} Merge some, or add a column of numbers.")
    if not words:
        return None
    if crowded:
        remedy = "Merge some, or leave the column out with --features."
        return words, Doubt(too_many_categories(table, crowded[0], label), remedy)
    counters = [index for index in features if index not in words]
    return words, _row_number_doubt(table, counters[0]) if counters else None


def _row_number_doubt(table: Table, index: int) -> Doubt:
    return Doubt(
        f"Column {shortened(table.names[index])} counts the rows, so it may be no feature.",
        "Name the features with --features.",
    )


def _without_row_number(table: Table, features: list[int]) -> tuple[list[int], Doubt | None]:
    """Drop a first column that counts the rows, or doubt it where a feature might do so too.

    The more rows and other features there are, the less likely that is.
    """
    first, *rest = features
    if not rest or not is_row_number(table, first):
        return features, None
    is_long = len(table) >= MANY_ROWS
    doubt = _row_number_doubt(table, first)
    if len(rest) == 1:
        return features, doubt if is_long and not table.has_header else None
    return rest, doubt if table.has_header and not is_long else None


def _has_points_in_columns(table: Table) -> bool:
    """Say whether the table is no taller than wide, and its first or last row is like a label."""
    columns = [column for column in table.columns if not column.is_empty]
    if table.transposed or not columns or not 2 <= len(table) <= len(columns):
        return False
    has_row_names = not columns[0].number_count and len(columns[0].texts) == len(table)
    if has_row_names:
        columns = columns[1:]
    top, bottom = ([column.cell(row) for column in columns] for row in (0, -1))
    if len(columns) > len(table):
        return len(columns) >= _FEWEST_POINTS and (_are_two(top) or _are_two(bottom))
    if len(columns) < max(3, len(table)) or (table.has_header and not has_row_names):
        return False
    # A square reads either way, so its rows must vie with its last column.
    upright = _label_likeness([columns[-1].cell(row) for row in range(len(table))])
    if max(_label_likeness(top), _label_likeness(bottom)) > upright:
        return True
    is_tie = len(columns) >= _FEWEST_POINTS and _label_likeness(bottom) == upright > 0
    return is_tie and not one_hot_run(table, range(len(table.columns))[::-1])


def _are_two(cells: list[str]) -> bool:
    values = {class_key(cell) for cell in cells}
    return len(values) == 2 and "" not in values


def _label_likeness(cells: list[str]) -> int:
    """Return 2 for two signs or two words, 1 for any other two numbers, and otherwise 0."""
    if not _are_two(cells):
        return 0
    if are_signs(cells) or all(map(is_word, cells)):
        return 2
    return 1 if all(map(is_number, cells)) else 0


def _repeats_its_headings(table: Table) -> bool:
    """Say whether the headings are one set, such as x and y, two or more times over."""
    headings = [fold(column.heading) for column in table.columns if not column.is_empty]
    size = len(set(headings))
    return all(headings) and len(headings) >= 2 * size and headings[size:] == headings[:-size]


def _has_like_blocks(table: Table) -> bool:
    """Say whether empty columns part the table into blocks of one width."""
    blocks = groupby(table.columns, key=lambda column: column.is_empty)
    widths = [len(list(block)) for is_empty, block in blocks if not is_empty]
    return len(widths) > 1 and len(set(widths)) == 1 and widths[0] > 1
