"""The app's symbols in ASCII, for text that goes out in a code page."""

import unicodedata

# Apart from those that Unicode itself can spell plainly, such as ₁.
_SPELLINGS = {
    **dict.fromkeys("−–—", "-"),
    **dict.fromkeys("·×", "*"),
    **dict.fromkeys("“”", '"'),
    "’": "'",
    "²": "^2",
    "³": "^3",
    "½": "1/2",
    "±": "+/-",
    "≠": "!=",
    "≤": "<=",
    "≥": ">=",
    "←": "<-",
    "‖": "||",
    "γ": "gamma",
    "η": "eta",
}


def spelled_plainly(text: str) -> str:
    """Letters such as ö stay as they are."""
    return "".join(_SPELLINGS.get(each) or unicodedata.normalize("NFKC", each) for each in text)
