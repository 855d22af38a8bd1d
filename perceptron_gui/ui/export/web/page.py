"""Puts a book, with the page's own HTML, style and script, into one file."""

import base64
import html
import json
import zlib
from string import Template

from perceptron_gui.files.examples import ASSETS
from perceptron_gui.ui.export.contract import ThemeName
from perceptron_gui.ui.export.web.book import Book
from perceptron_gui.ui.theme import THEMES


def page_of(book: Book, title: str, theme_name: ThemeName) -> str:
    """In base 64, nothing that a user wrote can end the element that holds the book."""
    theme = THEMES[theme_name]
    data = json.dumps(book, default=vars, separators=(",", ":"))
    return Template(_asset("page.html")).substitute(
        title=html.escape(title),
        style=_asset("page.css"),
        script=_asset("page.js"),
        book=base64.b64encode(zlib.compress(data.encode())).decode(),
        scheme=theme_name,
        paper=theme.paper,
        panel=theme.panel,
        button=theme.button,
        text=theme.text,
        muted=theme.muted,
        highlight=theme.classes[0],
    )


def _asset(name: str) -> str:
    return (ASSETS / "web" / name).read_text(encoding="utf-8")
