"""How fast Play goes. A speed is in steps a second, or None for flat out."""

SPEEDS = (0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 32.0, 60.0, 240.0, 1200.0, 12000.0, None)
_MOST_WATCHABLE = 4


def is_watchable(speed: float | None) -> bool:
    """Whether the eye can follow each step."""
    return speed is not None and speed <= _MOST_WATCHABLE


def speed_notch(speed: float | None) -> int:
    """The last place in `SPEEDS` that is no faster."""
    if speed is None:
        return SPEEDS.index(None)
    slower = [notch for notch, known in enumerate(SPEEDS) if known and known <= speed]
    return max(slower, default=0)


def speed_title(speed: float | None) -> str:
    return "flat out" if speed is None else f"{speed:,g}/s"
