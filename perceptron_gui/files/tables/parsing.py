"""Text to a `Table`. Blocks of lines are parsed on several threads, and joined in order."""

import io
import os
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from itertools import islice

import numpy as np

from perceptron_gui.files.spreadsheet import from_text
from perceptron_gui.files.tables.blocks import Block, BlockParser, OpenQuote, TooManyCells
from perceptron_gui.files.tables.cells import tidy
from perceptron_gui.files.tables.layout import Layout
from perceptron_gui.files.tables.names import declared, unique_names
from perceptron_gui.files.tables.table import Column, Table, no_codes
from perceptron_gui.files.tables.text import Text
from perceptron_gui.learning.data.dataset import frozen, subscripted
from perceptron_gui.learning.data.limits import MAX_CELLS, MAX_ROWS, check_size
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.progress import Progress, part_of
from perceptron_gui.wording.numbers import counted

_MOST_THREADS = 4
# Each column of each block takes time to set up, so a wide table gets longer blocks.
_BYTES_PER_COLUMN, _FEWEST_BYTES, _MOST_BYTES = 80_000, 2_000_000, 8_000_000
_MOST_BLOCK_CELLS = 8_000_000

_Attempt = tuple[str, Future[Block]]  # a block's text, and its parsing


def parse(text: Text, layout: Layout, progress: Progress) -> Table:
    _refuse_too_many_lines(text, layout)
    parser = BlockParser(layout)
    texts = _block_texts(text, layout.skip, parser.width, lambda share: progress(0.9 * share))
    threads = min(_MOST_THREADS, os.cpu_count() or 1) if parser.is_parallel else 1
    with ThreadPoolExecutor(threads) as pool:
        attempts = ((lines, pool.submit(parser.parse, lines)) for lines in texts)
        blocks = _collected(_ahead(attempts, threads), parser, layout)

    parts = [[block.columns[index] for block in blocks] for index in range(layout.width)]
    lines = np.concatenate([block.lines for block in blocks])
    comments = sum(block.comments for block in blocks)
    del blocks  # so that each column's parts are freed once they are joined
    headings, classes = _headings(layout)
    columns = []
    for index, heading in enumerate(headings):
        joining = part_of(lambda share: progress(0.9 + 0.1 * share), index, layout.width)
        column = _joined(parts[index], joining)
        parts[index].clear()
        columns.append(replace(column, heading=heading, decimal=layout.decimals[index]))
    columns[-1] = replace(columns[-1], declared=classes)
    left_out = layout.left_out
    if comments:
        left_out += (counted(comments, "comment line"),)
    return Table(
        names=unique_names(headings) if layout.headings else subscripted("x", layout.width),
        columns=tuple(columns),
        lines=frozen(lines, np.int64),
        has_header=bool(layout.headings),
        left_out=left_out,
        is_like_export=layout.is_like_export,
    )


def _refuse_too_many_lines(text: Text, layout: Layout) -> None:
    """Counting lines is far quicker than parsing them up to the limit."""
    likely_lines = text.head.count("\n") * text.size / len(text.head)
    if likely_lines > min(MAX_ROWS, MAX_CELLS // layout.width):
        lines = 0
        for block in text.blocks():
            lines += block.count("\n") - block.count("\n\n")
            check_size(int(0.98 * lines), layout.width)  # the parser judges the close cases


def _collected(attempts: Iterator[_Attempt], parser: BlockParser, layout: Layout) -> list[Block]:
    """The blocks, with their lines counted from the start of the file."""
    blocks = []
    line, rows = layout.skip + 1, 0
    try:
        for attempt in attempts:
            block = _with_quotes_closed(attempt, attempts, parser)
            blocks.append(replace(block, lines=line + block.lines))
            line += block.line_count
            rows += len(block.lines)
            check_size(rows, layout.width)
    except TooManyCells as fault:
        model = "the header has" if layout.headings else "other rows have"
        raise InputError(
            f"Line {line + fault.line} has more cells than the {layout.width} that {model}. "
            "Remove the extra separator, or put the cell that holds it in quotes."
        ) from None
    except OpenQuote as fault:
        raise InputError(f"Line {line + fault.line} opens a quote that is never closed.") from None
    if not rows:
        raise InputError("There are no rows of data.")
    return blocks


def _block_texts(text: Text, skip: int, width: int, progress: Progress) -> Iterator[str]:
    """All but the first `skip` lines."""
    most_lines = _MOST_BLOCK_CELLS // width
    size = min(max(width * _BYTES_PER_COLUMN, _FEWEST_BYTES), _MOST_BYTES)
    for block in text.blocks(size, progress):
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
    texts, parsing = [attempt[0]], attempt[1]
    while True:
        try:
            return parsing.result() if len(texts) == 1 else parser.parse("".join(texts))
        except OpenQuote:
            more = [text for text, _ in islice(later, len(texts))]
            if not more:
                raise
            texts += more


def _joined(parts: list[Column], progress: Progress) -> Column:
    code_of: dict[str, int] = {}
    code_parts = []
    for done, part in enumerate(parts, 1):
        new_codes = [code_of.setdefault(text, len(code_of)) for text in part.texts]
        code_parts.append(
            np.array(new_codes, np.int32).take(part.codes) if new_codes else part.codes
        )
        progress(done / len(parts))
    numbers = frozen(np.concatenate([part.numbers for part in parts]), np.float64)
    codes = frozen(np.concatenate(code_parts), np.int32) if code_of else no_codes(len(numbers))
    return Column("", numbers, codes, tuple(code_of))


def _headings(layout: Layout) -> tuple[list[str], tuple[str, ...]]:
    """Each column's heading, and the classes that the last one declares."""
    if not layout.headings:
        return [""] * layout.width, ()
    headings = [from_text(heading) for heading in layout.headings]
    if declaration := declared(headings[-1]):
        return [*headings[:-1], declaration[0]], declaration[1]
    return [tidy(heading) for heading in headings], ()
