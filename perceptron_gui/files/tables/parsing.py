"""Text to a `Table`. Blocks of lines are parsed on several threads, and joined in order."""

import io
import os
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import islice
from typing import NamedTuple

from perceptron_gui.files.tables.blocks import Block, BlockParser, OpenQuote, TooManyCells
from perceptron_gui.files.tables.building import TableBuilder
from perceptron_gui.files.tables.layout import Layout
from perceptron_gui.files.tables.table import Table
from perceptron_gui.files.tables.text import Text
from perceptron_gui.learning.data.limits import MAX_CELLS, MAX_ROWS, check_size
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.progress import Progress

_MOST_THREADS = 4
# Each column of each block takes time to set up, so a wide table gets longer blocks.
_BYTES_PER_COLUMN, _FEWEST_BYTES, _MOST_BYTES = 50_000, 1_000_000, 6_000_000
_MOST_BLOCK_CELLS = 8_000_000


class _Attempt(NamedTuple):
    """A block's text, its parsing on another thread, and the share of the file up to its end."""

    text: str
    parsing: Future[Block]
    share: float


def parse(text: Text, layout: Layout, progress: Progress) -> Table:
    likely_rows = _likely_rows(text, layout.width)
    parser, builder = BlockParser(layout), TableBuilder(layout, likely_rows)
    threads = min(_MOST_THREADS, os.cpu_count() or 1) if parser.is_parallel else 1
    try:
        with ThreadPoolExecutor(threads) as pool:
            started = (
                _Attempt(lines, pool.submit(parser.parse, lines), text.share_read)
                for lines in _block_texts(text, layout.skip, parser.width)
            )
            attempts = _ahead(started, threads)
            for attempt in attempts:
                builder.add(_with_quotes_closed(attempt, attempts, parser))
                progress(attempt.share)
    except TooManyCells as fault:
        line = builder.next_line + fault.line
        model = "the header has" if layout.headings else "other rows have"
        raise InputError(
            f"Line {line} has more cells than the {layout.width} that {model}. "
            "Remove the extra separator, or put the cell that holds it in quotes."
        ) from None
    except OpenQuote as fault:
        line = builder.next_line + fault.line
        raise InputError(f"Line {line} opens a quote that is never closed.") from None
    return builder.finish(lambda: progress(1))


def _likely_rows(text: Text, width: int) -> int:
    """A generous estimate. Too many are refused at once: counting is far quicker than parsing."""
    estimate = int(1.1 * (text.head.count("\n") + 1) * text.size / len(text.head))
    most = min(MAX_ROWS, MAX_CELLS // width)
    if estimate > most:
        lines = 0
        for block in text.blocks():
            lines += block.count("\n") - block.count("\n\n")
            check_size(int(0.98 * lines), width)  # the parser judges the close cases
    return min(estimate, most)


def _block_texts(text: Text, skip: int, width: int) -> Iterator[str]:
    """All but the first `skip` lines."""
    most_lines = _MOST_BLOCK_CELLS // width
    size = min(max(width * _BYTES_PER_COLUMN, _FEWEST_BYTES), _MOST_BYTES)
    for block in text.blocks(size):
        if skip:
            *skipped, block = block.split("\n", skip)
            skip -= len(skipped)
        if len(block) <= most_lines or block.count("\n") <= most_lines:
            yield block
        else:  # pandas pads each short or empty line to the full width, which could fill the memory
            lines = io.StringIO(block)
            while part := "".join(islice(lines, most_lines)):
                yield part


def _ahead(attempts: Iterator[_Attempt], count: int) -> Iterator[_Attempt]:
    """The attempts in order, each once `count` later ones have been started."""
    started = deque(islice(attempts, count))
    for attempt in attempts:
        started.append(attempt)
        yield started.popleft()
    yield from started


def _with_quotes_closed(attempt: _Attempt, later: Iterator[_Attempt], parser: BlockParser) -> Block:
    """A block that was cut inside a quoted cell takes in later ones, twice as many each time."""
    texts = [attempt.text]
    while True:
        try:
            return attempt.parsing.result() if len(texts) == 1 else parser.parse("".join(texts))
        except OpenQuote:
            more = [each.text for each in islice(later, len(texts))]
            if not more:
                raise
            texts += more
