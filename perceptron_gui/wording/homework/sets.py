"""What is said once a set of exercises is written."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from perceptron_gui.learning.homework.exercises import ExerciseRequest, answer_of
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.wording.numbers import counted


def written(count: int, folder: Path) -> str:
    return (
        f"Wrote {counted(count, 'exercise')} to {folder}. "
        "The students’ files are in its folder “handout”."
    )


def shortfalls(request: ExerciseRequest, runs: Sequence[Run]) -> list[str]:
    """A remark for each way in which the set is less than was hoped for."""
    remarks = []
    if shared := sum(count for count in Counter(map(answer_of, runs)).values() if count > 1):
        remarks.append(
            f"{shared:,} of the exercises share their answer with another, because too few "
            "different answers were found. A wider range of updates gives more."
        )
    found = Counter(request.bin_of(run.updates) for run in runs)
    counts = [found[each] for each in range(request.bins)]
    if max(counts) - min(counts) > 1:
        updates = Counter(run.updates for run in runs)
        wanted = range(request.least_updates, request.most_updates + 1)
        rare = next(n for n in wanted if found[request.bin_of(n)] == min(counts))
        usual, most = updates.most_common(1)[0]
        remarks.append(
            "The numbers of updates are not spread evenly, because some are rare: "
            f"{most:,} of the exercises take {usual}, and {updates[rare] or 'none'} take {rare}."
        )
    if runs[0].problem.settings.batch != 1:
        remarks.append("Practice takes no batches, so practice.json opens as a lesson to play.")
    return remarks
