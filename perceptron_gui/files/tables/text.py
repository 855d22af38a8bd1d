"""A table's text, decoded a block at a time, so that a large file is never in memory whole."""

import codecs
import io
from collections.abc import Iterator
from functools import cached_property
from typing import BinaryIO

from perceptron_gui.learning.errors import InputError

_BLOCK_BYTES = 1 << 19
_HEAD_CHARACTERS = 400_000
_BYTE_ORDER_MARK, _DOS_END_OF_FILE = "\ufeff", "\x1a"


class Text:
    """The text in a seekable file. Whatever ends a line there is a line feed here."""

    def __init__(self, file: BinaryIO, encoding: str) -> None:
        self._file, self._encoding = file, encoding
        self.size = file.seek(0, io.SEEK_END)  # in bytes

    @classmethod
    def of(cls, string: str) -> "Text":
        return cls(io.BytesIO(string.encode(errors="replace")), "utf-8")  # no lone surrogates

    @cached_property
    def head(self) -> str:
        """The first lines, on which the layout is chosen."""
        head = ""
        for block in self.blocks():
            head += block
            if len(head) > _HEAD_CHARACTERS:
                head = head[:_HEAD_CHARACTERS]
                return head.rpartition("\n")[0] or head
        return head

    @property
    def share_read(self) -> float:
        """How far `blocks` has come."""
        return min(1, self._file.tell() / self.size)

    def whole(self) -> str:
        return "".join(self.blocks())

    def blocks(self, size: int = _BLOCK_BYTES) -> Iterator[str]:
        """All the text, in blocks of whole lines, from about `size` bytes each."""
        unfinished: list[str] = []
        for number, piece in enumerate(self._pieces(size)):
            if number == 0:
                piece = piece.removeprefix(_BYTE_ORDER_MARK)
            # A carriage return at the very end may have its line feed in the next piece.
            end = 1 + max(piece.rfind("\n"), piece.rfind("\r", 0, -1))
            if end:
                yield _with_line_feeds("".join([*unfinished, piece[:end]]))
                unfinished = []
            unfinished.append(piece[end:])
        if last_line := "".join(unfinished).removesuffix(_DOS_END_OF_FILE):
            yield _with_line_feeds(last_line)

    def _pieces(self, size: int) -> Iterator[str]:
        try:
            yield from codecs.iterdecode(byte_blocks(self._file, size), self._encoding)
        except UnicodeError:
            raise InputError(f"The file is not text in the encoding {self._encoding}.") from None


def byte_blocks(file: BinaryIO, size: int) -> Iterator[bytes]:
    """The file from its start."""
    file.seek(0)
    while block := file.read(size):
        yield block


def _with_line_feeds(text: str) -> str:
    if "\r" not in text:
        return text
    return text.replace("\r\n", "\n").replace("\r", "\n")
