"""Tables that are not quite CSV: lists from code, ARFF, and rows wrapped in quotes."""

import re

from perceptron_gui.learning.errors import InputError

# Patterns, and what to put in their place, that turn the lines into plain separated cells.
Notation = tuple[tuple[str, str], ...]
PLAIN: Notation = ()
ARFF_KEYWORD = r"@(?i:relation|attribute|inputs?|outputs?|data)(?=\s|$)"

_OPEN, _CLOSE = r"[\[({]", r"[\])}]"
_ASSIGNMENT = r"^[ \t]*(?:(?P<name>\w+) *= *)?"
_CALL = r"(?:\b[A-Za-z][\w.]*(?=\())?"
_LIST = re.compile(
    rf"{_ASSIGNMENT}(?P<brackets>(?:{_CALL}{_OPEN} *)++)[^\s,;\])}}]+ *(?P<separator>[,;\s])"
)
_SINGLE_QUOTES = (r"""(?<![^\s,])'([^'"\n]*)'(?![^\s,])""", r'"\1"')
_ATTRIBUTE = re.compile(r"""@attribute\s+(?:'(.*?)'|"(.*?)"|([^\s{]+))""", re.IGNORECASE)
_SPARSE = {
    "libsvm's format (label index:value …)": r"\s*[^\s,;]+(\s+\w+:[^\s,;]+)+\s*(#.*)?",
    "the sparse form of ARFF ({index value, …})": r"\s*\{\s*\d+ [^\s,]+(,\s*\d+ [^\s,]+)*\s*\}\s*",
}


def recognise(head: str, lines: str) -> Notation:
    """The notation of most lines that have digits. `lines` is `head` without its comments."""
    data = [line for line in lines.split("\n", 200)[:200] if re.search("[0-9]", line)]
    for name, pattern in _SPARSE.items():
        if sum(bool(re.fullmatch(pattern, line)) for line in data) > len(data) / 2:
            raise InputError(f"This is {name}, which can't be read. Save it as CSV.")
    if "@" in head and arff_names(head.split("\n")):
        return (_SINGLE_QUOTES,)
    if data and all(re.fullmatch(r'"([^"]|"")*"\s*', line) for line in data[-5:]):
        return (r'^"(.*)"[ \t]*$', r"\1"), ('""', '"')
    lists = [match for match in map(_LIST.match, data) if match]
    return _notation_of_lists(lists) if len(lists) > len(data) / 2 else PLAIN


def _notation_of_lists(lists: list[re.Match[str]]) -> Notation:
    depths = [len(re.findall(_OPEN, match["brackets"])) for match in lists]
    names = [match["name"] for match in lists if match["name"]]
    if len(names) > 1 and len(set(depths)) > 1:
        raise InputError(
            f"{names[0]} and {names[1]} are separate lists. "
            "Give one list, with each point's class beside its features."
        )
    # Only the first line has the bracket around all the rows, and a line may hold several rows.
    depth = min(depths[1:], default=max(1, depths[0] - 1))
    return (
        (rf"{_ASSIGNMENT}|, *dtype=[\w.]+", ""),
        (_CALL + r"\(", "("),
        (rf"{_CLOSE}[, ]*(?=(?:{_OPEN} *){{{depth}}})", "\n"),
        (rf"{_CLOSE}[ \t]+(?=[\w+−-])", lists[-1]["separator"]),
        (rf"{_OPEN}|{_CLOSE}", " "),
        (r"(?<![,; \t])[,; \t]+(?:#.*)?$", ""),
        _SINGLE_QUOTES,
        (r'" +,', '",'),
    )


def arff_names(lines: list[str]) -> list[str]:
    """The names that these lines declare as attributes."""
    matches = (_ATTRIBUTE.match(line.strip()) for line in lines)
    return [match[1] or match[2] or match[3] or "" for match in matches if match]
