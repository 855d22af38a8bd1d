"""The light and the dark colours."""

from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QGuiApplication, QPalette

Role = QPalette.ColorRole
# Labels take their colours from the palette, so that they follow a change of theme.
MUTED, GOOD, BAD = Role.PlaceholderText, Role.Link, Role.BrightText


@dataclass(frozen=True)
class Theme:
    """Pairs are for class −1, then +1. `strong` marks misclassified rows in dense data."""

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

    def of(self, label: int) -> str:
        return self.classes[int(label > 0)]

    def palette(self) -> QPalette:
        palette = QPalette(QColor(self.button), QColor(self.panel))
        for colour, roles in (
            (self.text, (Role.WindowText, Role.Text, Role.ButtonText, Role.ToolTipText)),
            (self.paper, (Role.Base, Role.ToolTipBase, Role.HighlightedText)),
            (self.panel, (Role.AlternateBase,)),
            (self.classes[0], (Role.Highlight, Role.Accent)),
            (self.muted, (MUTED,)),
            (self.good, (GOOD,)),
            (self.bad, (BAD,)),
        ):
            for role in roles:
                palette.setColor(role, QColor(colour))
        for role in (Role.WindowText, Role.Text, Role.ButtonText):
            palette.setColor(QPalette.ColorGroup.Disabled, role, faded(self.muted, 0.7))
        return palette


LIGHT = Theme(
    paper="#ffffff",
    panel="#f3f4f6",
    button="#f7f8fa",
    text="#16181d",
    muted="#535a68",
    grid="#1a16181d",
    good="#11693f",
    bad="#b3261e",
    accent="#7529bd",
    classes=("#1461bd", "#bd3a08"),
    tints=("#e4eefb", "#fdece3"),
    strong=("#08308a", "#7a1600"),
)
DARK = Theme(
    paper="#14171c",
    panel="#20242c",
    button="#353b47",
    text="#eef1f5",
    muted="#aab2c0",
    grid="#1ceef1f5",
    good="#62d69b",
    bad="#ff9088",
    accent="#d2a6ff",
    classes=("#5fabff", "#ff8c52"),
    tints=("#16273d", "#38231a"),
    strong=("#c4e2ff", "#ffd2b0"),
)
THEMES = {"light": LIGHT, "dark": DARK}


def faded(colour: str, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result


def system_theme() -> Theme:
    return DARK if QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark else LIGHT
