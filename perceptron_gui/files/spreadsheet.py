"""Keeps users' text from being run as a formula when a spreadsheet opens an export."""

import re

# Apostrophes that are there already get one more, so that every name comes back.
_FORMULA = re.compile(r"'*\s*[=+\-@]|'*[\t\r]")
_HARMLESS = re.compile(r"[+-]([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?|[+-]")


def as_text(name: str) -> str:
    """`name`, behind an apostrophe if a spreadsheet would run it. Numbers stay as they are."""
    return "'" + name if _FORMULA.match(name) and not _HARMLESS.fullmatch(name) else name


def from_text(cell: str) -> str:
    """The inverse of `as_text`."""
    return cell[1:] if as_text(cell[1:]) == cell else cell
