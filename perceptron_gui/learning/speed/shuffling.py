"""numpy's `RandomState([seed, epoch]).shuffle`, for many epochs at once.

Compiled, the same orders take a quarter of numpy's time, which is mostly lost on guessing wrongly
whether a draw will be used. The generator is Matsumoto and Nishimura's MT19937, whose stream numpy
promises never to change.
"""

import numpy as np
from numpy.typing import NDArray

from perceptron_gui.learning.speed import compiling

Words = NDArray[np.uint32]

_SIZE, _REACH = 624, 397  # the words of the state, and how far each looks ahead
_WORD = 0xFFFFFFFF
_START = 19650218  # what seeding with a list of numbers begins from


def shuffles(seed: int, epochs: range, rows: int) -> Words:
    """For each of the epochs, an order of so many rows."""
    orders = np.empty((len(epochs), rows), np.uint32)
    if compiling.is_in_use(_shuffle_each):
        state, draws = np.empty((2, _SIZE), np.uint32)
        compiling.call(_shuffle_each, orders, seed, epochs.start, state, draws)
        return orders
    with compiling.uncompiled():
        random = np.random.RandomState(0)  # reseeding is far quicker than making another
        for order, epoch in zip(orders, epochs, strict=True):
            random.seed([seed, epoch])
            order[:] = random.permutation(rows)
    return orders


def _shuffle_each(orders: Words, seed: int, first_epoch: int, state: Words, draws: Words) -> None:
    for index in range(len(orders)):
        _seed(state, seed, first_epoch + index)
        _shuffle(orders[index], state, draws)


def _shuffle(order: Words, state: Words, draws: Words) -> None:
    """From the back, swap each place with one drawn from those up to it (Fisher and Yates)."""
    for row in range(len(order)):
        order[row] = row
    last, mask = len(order) - 1, _WORD
    while last > 0:
        _draw(state, draws)
        for k in range(_SIZE):
            while last <= mask >> 1:  # a draw keeps only as many bits as `last` has
                if last == 0:
                    return
                mask >>= 1
            drawn = draws[k] & mask
            # A draw that is too large is passed over: it swaps the place with itself.
            here, there = np.uint64(last), np.uint64(min(drawn, last))
            order[here], order[there] = order[there], order[here]
            last -= drawn <= last


def _seed(state: Words, seed: int, epoch: int) -> None:
    word = _START
    for i in range(_SIZE):
        state[i] = word
        word = (1812433253 * (word ^ (word >> 30)) + i + 1) & _WORD
    word, i = _START, 1
    for turn in range(2 * _SIZE - 1):
        if turn < _SIZE:
            key = seed if turn % 2 == 0 else epoch + 1
            word = ((state[i] ^ (1664525 * (word ^ (word >> 30)))) + key) & _WORD
        else:
            word = ((state[i] ^ (1566083941 * (word ^ (word >> 30)))) - i) & _WORD
        state[i] = word
        i = i + 1 if i + 1 < _SIZE else 1
    state[0] = 0x80000000


def _draw(state: Words, draws: Words) -> None:
    """Move the state on, and fill `draws` with the stream's next words."""
    for i in range(_SIZE - _REACH):
        state[i] = state[i + _REACH] ^ _twisted(state[i], state[i + 1])
    for i in range(_SIZE - _REACH, _SIZE - 1):
        state[i] = state[i + _REACH - _SIZE] ^ _twisted(state[i], state[i + 1])
    state[_SIZE - 1] = state[_REACH - 1] ^ _twisted(state[_SIZE - 1], state[0])
    for i in range(_SIZE):
        word = state[i] ^ (state[i] >> 11)
        word ^= (word << 7) & 0x9D2C5680
        word ^= (word << 15) & 0xEFC60000
        draws[i] = word ^ (word >> 18)


def _twisted(word: int, following: int) -> int:
    joined = (word & 0x80000000) | (following & 0x7FFFFFFF)
    return (joined >> 1) ^ (0x9908B0DF if joined & 1 else 0)
