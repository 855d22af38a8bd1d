"""Bytes to text. Code pages are never guessed among: on a short table that garbles names."""

import codecs
import locale
import sys
from typing import NamedTuple

from perceptron_gui.learning.errors import InputError

COMMON_ENCODINGS = {
    "utf-8": "Unicode (UTF-8)",
    "cp1252": "Western European (cp1252)",
    "mac-roman": "Western European, Mac (mac-roman)",
    "cp1250": "Central European (cp1250)",
    "cp1257": "Baltic (cp1257)",
    "cp1251": "Cyrillic (cp1251)",
    "cp1253": "Greek (cp1253)",
    "cp1254": "Turkish (cp1254)",
    "cp1255": "Hebrew (cp1255)",
    "cp1256": "Arabic (cp1256)",
    "cp874": "Thai (cp874)",
    "cp1258": "Vietnamese (cp1258)",
    "gbk": "Chinese, simplified (gbk)",
    "cp950": "Chinese, traditional (cp950)",
    "cp932": "Japanese (cp932)",
    "cp949": "Korean (cp949)",
}
_ANY_BYTES = "latin_1"  # lets a preview show the table while the user is asked


class Encoding(NamedTuple):
    """With `fits` off, the file is in none of the expected encodings, and its letters are wrong."""

    name: str
    fits: bool

    @property
    def is_unicode(self) -> bool:
        return self.name.startswith("utf")


UTF_8 = Encoding("utf-8", fits=True)


def own_code_page() -> str:
    """The encoding of Excel's CSV files on this computer."""
    page = locale.getencoding() if sys.platform == "win32" else "cp1252"
    return "cp1252" if codecs.lookup(page).name == "utf-8" else page


def decode(data: bytes, encoding: str | None) -> tuple[str, Encoding]:
    from charset_normalizer import from_bytes

    expected = [encoding] if encoding else ["utf_8", "utf_16", own_code_page(), _ANY_BYTES]
    try:
        names = [codecs.lookup(name).name.removesuffix("-sig") for name in expected]
    except LookupError:
        known = ", ".join(COMMON_ENCODINGS)
        raise InputError(f'There is no encoding "{encoding}". Common ones are {known}.') from None
    # Tables are not prose: if samples are scored as language, valid UTF-8 can lose to cp1252.
    match = from_bytes(data, steps=1, chunk_size=0, cp_isolation=names, threshold=1).best()
    if match is None:
        raise InputError(f"The file is not text in the encoding {encoding}.")
    fits = encoding is not None or match.encoding != _ANY_BYTES
    return str(match), Encoding(codecs.lookup(match.encoding).name, fits)
