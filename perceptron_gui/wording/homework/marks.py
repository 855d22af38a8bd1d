"""A marked answer in words, for the student and for the teacher."""

from collections import Counter
from collections.abc import Sequence

from perceptron_gui.learning.homework.grading import SLIPS, Grade
from perceptron_gui.learning.settings import Settings, differences
from perceptron_gui.wording.numbers import counted
from perceptron_gui.wording.settings import settings_list

# These go out in any code page, so they are ASCII. Each ends "You get these numbers if you ...".
_TO_THE_STUDENT = {
    "tie": "use another rule for a score of exactly 0",
    "bias-not-updated": "update the weights but not the bias",
    "bias-first": "write the bias first instead of last",
    "bias-last": "write the bias last instead of first",
    "sign": "subtract each step instead of adding it",
    "double-step": "make each step twice as large as it should be",
    "first-mistake": "go back to point 1 after each update",
    "float": "let a program round a score that is exactly 0",
}
NOT_GRADED = "Your answer is missing or could not be read, so please ask your teacher."
NO_EXERCISE = "The number of your exercise is missing or unknown, so please ask your teacher."
_MOST_SLIPS = 3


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


def feedback(grade: Grade) -> str:
    """One sentence for the student. A slip is only likely, so it is never said to have happened."""
    if grade.correct:
        return "Well done: your weights are correct."
    if slips := [_TO_THE_STUDENT[name] for name in grade.whole_run_slips]:
        return f"Nearly there: you get these numbers if you {', or if you '.join(slips)}."
    if grade.explained_by:
        return "A good start: these weights are on the way, but training goes on after them."
    if grade.separates:
        return (
            "Your line does separate the points, but this perceptron ends with other weights, "
            "so check your updates one by one."
        )
    return "These are not the final weights, so try again from the start and check each score."


def class_in_words(grades: Sequence[Grade | None], note_column: str) -> str:
    """How many are correct. None stands for a row that couldn't be graded."""
    right = sum(grade.correct for grade in grades if grade)
    text = f"{right:,} of {counted(len(grades), 'answer')} correct."
    if ungraded := grades.count(None):
        text += f" {ungraded:,} couldn’t be graded: see the column “{note_column}”."
    return text


def commonest_slips(grades: Sequence[Grade | None]) -> list[str]:
    """A line for each. An answer that two slips explain counts for both."""
    wrong = [grade for grade in grades if grade and not grade.correct]
    slips = Counter(name for grade in wrong for name in grade.explained_by)
    lines = [
        f"  {counted(count, 'answer')}: {SLIPS[name]} ({name})"
        for name, count in slips.most_common(_MOST_SLIPS)
    ]
    if lines:
        lines.insert(0, "The commonest slips:")
    if unexplained := sum(not grade.explained_by for grade in wrong):
        lines.append(f"No usual slip explains {counted(unexplained, 'wrong answer')}.")
    if slips["bias-first"] + slips["bias-last"] > max(1, len(grades) / 3):
        lines.append("Many have the bias in the wrong place. Did you ask for it in another order?")
    return lines


def graded_by(settings: Settings) -> str:
    if changed := differences(Settings(), settings):
        return f"Graded by these conventions: {settings_list(changed)}."
    return "Graded by the default conventions."
