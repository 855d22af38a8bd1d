"""A table's file as text: which encoding it is in, and its lines."""

import codecs
import io
import locale
import re
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cached_property
from typing import BinaryIO, NamedTuple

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
_PART_BYTES = 1 << 16
_READ_CHARACTERS = 1 << 18
_HEAD_CHARACTERS = 400_000
_BYTE_ORDER_MARK, _DOS_END_OF_FILE = "\ufeff", "\x1a"
_CONTROL = re.compile(r"[\x01-\x08\x0e-\x19\x1c-\x1f]")


class Encoding(NamedTuple):
    """The encoding that a file is read in.

    `fits` is false if the file is in none of the expected encodings. Its letters are then wrong.
    """

    name: str
    fits: bool

    @property
    def is_unicode(self) -> bool:
        return self.name.startswith("utf")


UTF_8 = Encoding("utf-8", fits=True)


class TextFile:
    """The text of a seekable file, which is decoded as it is read. Every line ends in "\\n"."""

    def __init__(self, file: BinaryIO, encoding: Encoding) -> None:
        self.size = file.seek(0, io.SEEK_END)  # in bytes
        self.encoding = encoding
        self._text = io.TextIOWrapper(file, encoding.name)

    @classmethod
    def from_string(cls, string: str) -> "TextFile":
        return cls(io.BytesIO(string.encode(errors="replace")), UTF_8)  # no lone surrogates

    @cached_property
    def head(self) -> str:
        """The first lines, on which the layout is chosen."""
        head = ""
        for lines in self.read_lines():
            head += lines
            if len(head) > _HEAD_CHARACTERS:
                head = head[:_HEAD_CHARACTERS]
                return head.rpartition("\n")[0] or head
        return head

    @property
    def share_read(self) -> float:
        """How much of the file `read_lines` has read, from 0 to 1."""
        return min(1, self._text.buffer.tell() / self.size)

    def read_lines(self, skip: int = 0) -> Iterator[str]:
        """Yield the text after the first `skip` lines, many whole lines at a time."""
        text = self._text
        try:
            text.seek(0)
            if text.read(1) != _BYTE_ORDER_MARK:
                text.seek(0)
            for _ in range(skip):
                text.readline()
            while lines := text.read(_READ_CHARACTERS) + text.readline():
                yield lines.removesuffix(_DOS_END_OF_FILE)
        except UnicodeError:
            raise _not_text_in(self.encoding.name) from None

    def close(self) -> None:
        self._text.close()


@contextmanager
def open_text(
    file: BinaryIO, name: str, encoding: str | None, progress: Progress
) -> Iterator[TextFile]:
    """Open a file as text, in the `encoding` that the user named or else in an expected one.

    A binary file is refused, and `name` is what the message calls it.
    """
    with closing(TextFile(file, _choose_encoding(file, encoding, progress))) as text:
        start = text.head[:4096]
        controls, nulls = len(_CONTROL.findall(start)), start.count("\0")
        if controls > 1 + len(start) / 50 or nulls > len(start) / 3:
            raise InputError(
                f"{name} is not a table: it is binary, or UTF-16 without a byte-order mark."
            )
        yield text


def _choose_encoding(file: BinaryIO, encoding: str | None, progress: Progress) -> Encoding:
    """Only one code page is tried, because a short table has too few letters to tell them apart."""
    from charset_normalizer import from_bytes

    expected = [encoding] if encoding else ["utf_8", "utf_16", _own_code_page(), _ANY_BYTES]
    try:
        names = [codecs.lookup(name).name.removesuffix("-sig") for name in expected]
    except LookupError:
        known = ", ".join(COMMON_ENCODINGS)
        raise InputError(f'There is no encoding "{encoding}". Common ones are {known}.') from None
    sample = _non_ascii_parts(file, progress)
    # Tables are not prose: if samples are scored as language, valid UTF-8 can lose to cp1252.
    match = from_bytes(sample, steps=1, chunk_size=0, cp_isolation=names, threshold=1).best()
    if match is None:
        raise _not_text_in(encoding)
    fits = encoding is not None or match.encoding != _ANY_BYTES
    return Encoding(codecs.lookup(match.encoding).name, fits)


def _own_code_page() -> str:
    """Return the encoding of Excel's CSV files on this computer."""
    page = locale.getencoding() if sys.platform == "win32" else "cp1252"
    return "cp1252" if codecs.lookup(page).name == "utf-8" else page


def _non_ascii_parts(file: BinaryIO, progress: Progress) -> bytes:
    """Leave out long runs of ASCII: to decode a large file at once would freeze the window."""
    kept = []
    was_ascii = False
    file.seek(0)
    while part := file.read(_PART_BYTES):
        progress(0)
        is_ascii = part.isascii()
        if not (is_ascii and was_ascii):  # a letter may end in the part after its own
            kept.append(part)
        was_ascii = is_ascii
    return b"".join(kept)


def _not_text_in(encoding: str | None) -> InputError:
    return InputError(f"The file is not text in the encoding {encoding}.")
