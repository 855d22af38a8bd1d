"""What the user has said about how to read a table."""

from dataclasses import dataclass


@dataclass(frozen=True)
class DataOptions:
    """The options that say how to read a table, as they are typed on the command line."""

    label: str | None = None
    features: str | None = None
    positive: str | None = None
    negative: str | None = None
    transpose: bool = False
    encoding: str | None = None
    sheet: str | None = None
    all_classes: bool = False  # unless `positive` or `negative` picks among them
