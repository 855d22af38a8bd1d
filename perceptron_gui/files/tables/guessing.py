"""The label, features and classes to take, from the user's options and the table itself."""

from dataclasses import dataclass

from perceptron_gui.files.tables.classes import find_class, is_negative_alone
from perceptron_gui.files.tables.features import why_no_feature
from perceptron_gui.files.tables.label import choose_label
from perceptron_gui.files.tables.names import find_columns, listed, shortened
from perceptron_gui.files.tables.table import Table
from perceptron_gui.files.tables.taking import Choice, stray_cell
from perceptron_gui.learning.errors import InputError


@dataclass(frozen=True)
class DataOptions:
    """The data options, as typed on the command line."""

    label: str | None = None
    features: str | None = None
    positive: str | None = None
    negative: str | None = None


@dataclass(frozen=True)
class Guess:
    """The best choice. A `doubt` says why the user must confirm it, and with which option."""

    choice: Choice
    doubt: str | None = None


_NO_OPTIONS = DataOptions()


def guess(table: Table, options: DataOptions = _NO_OPTIONS) -> Guess:
    """Fill in what the options leave open."""
    features = () if options.features is None else find_columns(options.features, table.names)
    label, label_doubt = _label(table, options, features)
    if label in features:
        raise InputError(f"Column {table.names[label]} can't be both the label and a feature.")
    positive, negative, class_doubt = _classes(table, label, options)
    feature_doubt = None
    if not features:
        features, feature_doubt = _features(table, label)
    doubt = " ".join(filter(None, (label_doubt, class_doubt, feature_doubt)))
    return Guess(Choice(label, features, positive, negative), doubt or None)


def _label(table: Table, options: DataOptions, features: tuple[int, ...]) -> tuple[int, str | None]:
    if options.label is not None:
        label, *more = find_columns(options.label, table.names)
        if more:
            raise InputError(f"--label takes one column, and {options.label} is several.")
        return label, None
    wanted = [name for name in (options.positive, options.negative) if name is not None]
    labels = choose_label(table, features, wanted)
    if len(labels) == 1:
        return labels[0], None
    rivals = listed([f"{table.names[index]} (column {index + 1})" for index in labels])
    return labels[0], f"It is not clear which column is the label: {rivals}. Name it with --label."


def _classes(
    table: Table, label: int, options: DataOptions
) -> tuple[str | None, str | None, str | None]:
    """The positive class, the negative class, and the doubt."""
    names, column = table.classes(label), table.names[label]
    if not names:
        raise InputError(f"Column {shortened(column)} is empty, so it can't be the label.")
    declared = table.columns[label].declared
    known = list(declared) if set(names) <= set(declared) else names
    positive, negative = (
        None if name is None else find_class(name, known, column)
        for name in (options.positive, options.negative)
    )
    if positive is not None and positive == negative:
        raise InputError(f"--positive and --negative both name the class {shortened(positive)}.")
    rest = [name for name in known if name not in (positive, negative)]
    doubt = None
    if positive is None and rest:
        if len(known) > 2:
            doubt = (
                f"Column {shortened(column)} has {len(names)} classes: {listed(names, 30)}. "
                "Choose one against the rest with --positive, "
                "or two with --positive and --negative."
            )
            positive = rest[0]
        elif len(known) == 2 or not is_negative_alone(rest[0]):
            positive = rest.pop()
    if negative is None and len(known) <= 2 and rest:
        negative = rest[0]
    return positive, negative, doubt


def _features(table: Table, label: int) -> tuple[tuple[int, ...], str | None]:
    reasons = {
        index: why_no_feature(table, index, label)
        for index in range(len(table.names))
        if index != label
    }
    features = [index for index, reason in reasons.items() if reason is None]
    if not features:
        unused = listed([f"{table.names[index]} ({reason})" for index, reason in reasons.items()])
        raise InputError(
            f"There is no feature to train on beside the label {shortened(table.names[label])}"
            + (f": {unused}. Choose with --label and --features." if unused else ".")
        )
    labelled = table.grouped(label).of_row >= 0
    strays = {index: stray_cell(table, index, labelled) for index in features}
    stray = next(filter(None, strays.values()), None)
    clean = tuple(index for index in features if not strays[index])
    if stray and not clean:
        raise InputError(stray)
    return clean, stray and f"{stray} Correct it, or leave the column out with --features."
