"""Numbers and counts as people write them."""

from collections.abc import Iterable, Sequence

_MOST_TERMS = 6


def number(value: float, digits: int = 6) -> str:
    """Every digit of a short decimal, and `digits` of any other."""
    text = f"{value + 0.0:.13g}"
    if len(text.split("e")[0].replace(".", "").strip("-0")) > 10:
        text = f"{value:.{digits}g}"
    return signed(text.replace("e+0", "e").replace("e+", "e").replace("e-0", "e-"))


def typed_form(values: Iterable[float], between: str = ", ") -> str:
    """Every digit, as one would type it."""
    return between.join(repr(float(value) + 0.0).removesuffix(".0") for value in values)


def rounded(value: float, digits: int = 4) -> str:
    return number(float(f"{value:.{digits}g}"))


def signed(text: str) -> str:
    return text.replace("-", "−")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def shortened(items: Sequence[str], most: int = _MOST_TERMS) -> list[str]:
    return list(items) if len(items) <= most else [*items[: most - 1], "…", items[-1]]


def vector(values: Iterable[float], most: int = _MOST_TERMS) -> str:
    return "(" + ", ".join(shortened([number(value) for value in values], most)) + ")"


def whole(value: float) -> str:
    return f"{int(value):,}" if value < 1e12 else rounded(value, 3)
