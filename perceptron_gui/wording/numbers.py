"""Numbers and counts as people write them."""

from collections.abc import Callable, Iterable, Sequence

from perceptron_gui.learning.data.dataset import Floats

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


def factor(value: float) -> str:
    """As it stands in a product."""
    return f"({number(value)})" if value < 0 else number(value)


def unbroken(text: str) -> str:
    """Keeps it on one line."""
    return text.replace(" ", "\u00a0")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def written(count: int, write: Callable[[int], str], most: int = _MOST_TERMS) -> list[str]:
    """So many items, or the first few and the last. Only those are written."""
    if count <= most:
        return [write(place) for place in range(count)]
    return [*(write(place) for place in range(most - 1)), "…", write(count - 1)]


def shortened(items: Sequence[str], most: int = _MOST_TERMS) -> list[str]:
    return written(len(items), lambda place: items[place], most)


def listed(items: Sequence[str], last_link: str = "and") -> str:
    """Such as "a, b and c"."""
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} {last_link} {items[-1]}"


def vector(values: Sequence[float] | Floats, most: int = _MOST_TERMS) -> str:
    return f"({', '.join(written(len(values), lambda place: number(values[place]), most))})"


def whole_vector(values: Floats) -> str:
    return vector(values, most=len(values))


def whole(value: float) -> str:
    return f"{int(value):,}" if value < 1e12 else rounded(value, 3)
