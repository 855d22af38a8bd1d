"""The orders of numpy's `RandomState([seed, epoch]).permutation`, which numpy never changes.

numpy loses most of its time on guessing wrongly whether it can use a random word. For many rows,
compiled code makes the same swaps from numpy's words, with no such guess.
"""

import numpy as np
from numpy.typing import NDArray

from perceptron_gui.learning.data.dataset import frozen
from perceptron_gui.learning.speed import compiling

Words = NDArray[np.uint32]

_MANY_ROWS = 1500
_MOST_WORDS = 1 << 16  # drawn at once


def shuffles(seed: int, epochs: range, rows: int) -> Words:
    """For each of the epochs, an order of so many rows."""
    orders = np.empty((len(epochs), rows), np.uint32)
    random = np.random.RandomState(0)  # reseeding is far quicker than making another
    for order, epoch in zip(orders, epochs, strict=True):
        random.seed([seed, epoch])
        if rows >= _MANY_ROWS and compiling.is_in_use(_swap_back):
            _fill_shuffled(order, random)
        else:
            order[:] = random.permutation(rows)
    return orders


def _fill_shuffled(order: Words, random: "np.random.RandomState") -> None:
    order[:] = np.arange(len(order), dtype=np.uint32)
    last = len(order) - 1
    while last > 0:
        count = min(3 * last // 2 + 64, _MOST_WORDS)  # up to a third are passed over
        words = frozen(random.randint(1 << 32, size=count, dtype=np.uint32), np.uint32)
        last = compiling.call(_swap_back, order, words, last)


def _swap_back(order: Words, words: Words, last: int) -> int:
    """From `last` down, swap each place with one drawn from those up to it (Fisher and Yates).

    Returns the place at which the words ran out.
    """
    mask = 0xFFFFFFFF
    for k in range(len(words)):
        while last <= mask >> 1:  # a draw keeps only as many bits as `last` has
            if last == 0:
                return 0
            mask >>= 1
        drawn = words[k] & mask
        # A draw that is too large is passed over: it swaps the place with itself.
        here, there = np.uint64(last), np.uint64(min(drawn, last))
        order[here], order[there] = order[there], order[here]
        last -= drawn <= last
    return last
