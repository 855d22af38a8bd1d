"""The light and the dark colours."""

from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QGuiApplication, QPalette

Role = QPalette.ColorRole
# Labels take their colours from the palette, so that they follow a change of theme.
MUTED, GOOD, BAD = Role.PlaceholderText, Role.Link, Role.BrightText


@dataclass(frozen=True)
class Theme:
    """A colour means one thing. Blue is class −1 and orange is class +1, in that order in a pair.

    `accent` is for what has the eye, such as the visited point. The boundary and plain curves have
    the colour of `text`, and rings and helping lines are `muted`. `good` is only for a good
    verdict, and `bad` for a refusal. `strong` marks misclassified points in dense data.
    `further` has the colours of classes 2 to 9, chosen to stay apart for colour-blind eyes too.
    """

    paper: str
    panel: str
    button: str
    text: str
    muted: str
    grid: str
    good: str
    bad: str
    accent: str
    classes: tuple[str, str]
    tints: tuple[str, str]
    strong: tuple[str, str]
    further: tuple[str, ...]

    def of(self, label: int) -> str:
        return self.further[label - 2] if label > 1 else self.classes[int(label > 0)]

    def tint_of(self, label: int) -> str:
        return mixed(self.of(label), self.paper, 0.15) if label > 1 else self.tints[int(label > 0)]

    def strong_of(self, label: int) -> str:
        return mixed(self.of(label), self.text, 0.55) if label > 1 else self.strong[int(label > 0)]

    def palette(self) -> QPalette:
        palette = QPalette(QColor(self.button), QColor(self.panel))
        for colour, roles in (
            (self.text, (Role.WindowText, Role.Text, Role.ButtonText, Role.ToolTipText)),
            (self.paper, (Role.Base, Role.ToolTipBase, Role.HighlightedText)),
            (self.panel, (Role.AlternateBase,)),
            (self.accent, (Role.Highlight, Role.Accent)),
            (self.muted, (MUTED,)),
            (self.good, (GOOD,)),
            (self.bad, (BAD,)),
        ):
            for role in roles:
                palette.setColor(role, QColor(colour))
        for role in (Role.WindowText, Role.Text, Role.ButtonText):
            palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(faded(self.muted, 0.7)))
        return palette


LIGHT = Theme(
    paper="#ffffff",
    panel="#f3f4f6",
    button="#f7f8fa",
    text="#16181d",
    muted="#535a68",
    grid="#1a16181d",
    good="#11693f",
    bad="#b0174b",
    accent="#7529bd",
    classes=("#1463c2", "#b84c00"),
    tints=("#e9f1fc", "#fdf0e6"),
    strong=("#08308a", "#6e2800"),
    further=(
        "#e62b96",
        "#008a90",
        "#8a8a30",
        "#1c2a5e",
        "#02192b",
        "#4a1f03",
        "#8c1446",
        "#5d656a",
    ),
)
DARK = Theme(
    paper="#14171c",
    panel="#20242c",
    button="#353b47",
    text="#eef1f5",
    muted="#aab2c0",
    grid="#1ceef1f5",
    good="#62d69b",
    bad="#ff8fab",
    accent="#d2a6ff",
    classes=("#5fabff", "#ff9440"),
    tints=("#172436", "#30231a"),
    strong=("#c4e2ff", "#ffd2b0"),
    further=(
        "#e65592",
        "#00cabe",
        "#fcf768",
        "#8081b5",
        "#c4dcff",
        "#967e62",
        "#fed8e6",
        "#3a9aa0",
    ),
)
THEMES = {"light": LIGHT, "dark": DARK}


def faded(colour: str, opacity: float) -> str:
    """The colour at this opacity, written as "#aarrggbb" for Qt."""
    return f"#{round(255 * opacity):02x}{colour[-6:]}"


def mixed(colour: str, ground: str, share: float) -> str:
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(ground[1:]), strict=True)
    return "#" + bytes(round(share * own + (1 - share) * other) for own, other in pairs).hex()


def system_theme() -> Theme:
    return DARK if QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark else LIGHT
