"""The names of the classes."""

from perceptron_gui.learning.data.dataset import Dataset


def sign_of(label: int) -> str:
    return "+1" if label > 0 else "−1"


def class_title(name: str) -> str:
    """A class as the window shows it: its own name, but −1 with a real minus sign."""
    return "−1" if name == "-1" else name


def label_title(dataset: Dataset, label: int) -> str:
    """The title of the class that has this label."""
    return class_title(dataset.class_name(label))


def class_legend(dataset: Dataset, label: int) -> str:
    """A class's name, with its sign unless the name says as much."""
    name = dataset.class_name(label)
    plain = name in (("1", "+1") if label > 0 else ("-1", "−1"))
    return class_title(name) if plain else f"{name} ({sign_of(label)})"
