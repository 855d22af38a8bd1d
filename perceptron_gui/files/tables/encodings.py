"""Which encoding a file is in. Code pages are never guessed among: that garbles short tables."""

import codecs
import locale
import sys
from typing import BinaryIO, NamedTuple

from perceptron_gui.files.tables.text import byte_blocks
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.progress import Progress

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
_STRETCH_BYTES = 1 << 16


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


def choose_encoding(file: BinaryIO, encoding: str | None, progress: Progress) -> Encoding:
    """The `encoding` that the user named, or else the first of the expected ones that fits."""
    from charset_normalizer import from_bytes

    expected = [encoding] if encoding else ["utf_8", "utf_16", own_code_page(), _ANY_BYTES]
    try:
        names = [codecs.lookup(name).name.removesuffix("-sig") for name in expected]
    except LookupError:
        known = ", ".join(COMMON_ENCODINGS)
        raise InputError(f'There is no encoding "{encoding}". Common ones are {known}.') from None
    data = _without_plain_stretches(file, progress)
    # Tables are not prose: if samples are scored as language, valid UTF-8 can lose to cp1252.
    match = from_bytes(data, steps=1, chunk_size=0, cp_isolation=names, threshold=1).best()
    if match is None:
        raise InputError(f"The file is not text in the encoding {encoding}.")
    fits = encoding is not None or match.encoding != _ANY_BYTES
    return Encoding(codecs.lookup(match.encoding).name, fits)


def _without_plain_stretches(file: BinaryIO, progress: Progress) -> bytes:
    """Most of a large table is ASCII, which says nothing of its encoding."""
    kept = []
    was_plain = False
    for stretch in byte_blocks(file, _STRETCH_BYTES):
        progress(0)
        is_plain = stretch.isascii()
        if not (is_plain and was_plain):  # a letter may end in the stretch after its own
            kept.append(stretch)
        was_plain = is_plain
    return b"".join(kept)
