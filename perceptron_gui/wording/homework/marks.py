"""A marked answer in words."""

from perceptron_gui.learning.homework.grading import SLIPS, Grade
from perceptron_gui.learning.settings import Settings, differences
from perceptron_gui.wording.numbers import counted
from perceptron_gui.wording.settings import settings_list


def mark_in_words(result: Grade, answers: int) -> str:
    """The first line is the verdict."""
    if result.first_wrong is None:
        return "Correct."
    lines = ["Not correct."]
    if answers > 1:
        state = "missing" if result.first_wrong > answers else "the first that is wrong"
        lines.append(f"Update {result.first_wrong} is {state}.")
    if result.separates:
        lines.append("The line splits the points all the same.")
    lines += [f"It comes out so if {SLIPS[name]} ({name})." for name in result.explained_by]
    return "\n".join(lines)


def class_in_words(
    marked: list[list[str]], settings: Settings, sheet: str | None, code_page: str | None
) -> str:
    """For a table with its heading, whose last five columns run from the verdict to a note."""
    heading, *rows = marked
    verdicts = [row[-5] for row in rows]
    text = f"{verdicts.count('true'):,} of {counted(len(rows), 'answer')} correct."
    if sheet:
        text = f"Sheet “{sheet}”: {text}"
    if unmarked := verdicts.count(""):
        text += f" {unmarked:,} couldn’t be graded: see the column “{heading[-1]}”."
    if changed := differences(Settings(), settings):
        text += f" Graded by these conventions: {settings_list(changed)}."
    else:
        text += " Graded by the default conventions."
    if code_page:
        text += " The table is not Unicode, so the copy keeps its encoding."
    return text
