"""A class of 200 goes from its roster to its grades, with answers that are worked out on paper."""

import csv
from collections import Counter

import numpy as np

from perceptron_gui.cli import main
from tests.learning.on_paper import dot, sign_is_wrong

PLANTED = [
    "",
    "tie",
    "bias-not-updated",
    "bias-first",
    "double-step",
    "first-mistake",
    "stopped-early",
    "guess",
    "blank",
]
COLUMNS = "Which exercise,Final weights"


def read(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def by_hand(points, slip):
    """The answer of a student who makes this slip. It is right if their run would never end."""
    w, tie = [0, 0, 0], "positive" if slip == "tie" else "mistake"
    size = 2 if slip == "double-step" else 1
    for _ in range(1000):
        updated = False
        for x1, x2, y in points:
            if sign_is_wrong(dot(w, (x1, x2, 1)), y, tie):
                step = x1, x2, int(slip != "bias-not-updated")
                w, updated = [old + size * y * x for old, x in zip(w, step, strict=True)], True
                if slip == "stopped-early":
                    return w
                if slip == "first-mistake":
                    break
        if not updated:
            return {"bias-first": [w[2], *w[:2]], "guess": [97, *w[1:]]}.get(slip, w)
    return by_hand(points, "")


def hand_in(folder, path):
    """Write a form's table of answers. Gives each student's slip, and the right weights."""
    students, planted = read(folder / "assigned.csv"), {}
    rows = []
    for at, student in enumerate(students):
        exercise = students[0 if at == 99 else at]["exercise"]  # one copies from the first
        points = [tuple(map(int, row.values())) for row in read(folder / f"{exercise}.csv")]
        slip = PLANTED[at % len(PLANTED)]
        right, given = by_hand(points, ""), by_hand(points, slip)
        planted[student["email"]] = slip if given != right or slip == "blank" else "", right
        written = [exercise, int(exercise), f"Exercise {int(exercise)}", f"{exercise}.pdf"][at % 4]
        typed = ["{}, {}, {}", "({} {} {})", "w1={}; w2={}; b={}"][at % 3].format(*given)
        rows.append([student["email"], written, "" if slip == "blank" else typed])
    with path.open("w", encoding="utf-8", newline="") as file:
        heading = ["Email", "Which exercise did you get?", "Final weights,\nin the sheet’s order"]
        order = np.random.RandomState(0).permutation(len(rows))
        csv.writer(file).writerows([heading, *(rows[at] for at in order)])
    return planted


def test_a_class_goes_from_roster_to_grades(tmp_path, capsys, qapp):
    roster, folder, answers, graded = (tmp_path / n for n in ("r.csv", "set", "a.csv", "g.csv"))
    roster.write_text("email,name\n" + "".join(f"s{n}@example.org,S {n}\n" for n in range(200)))
    assert main(["exercises", "--roster", str(roster), "--seed", "1", "-o", str(folder)]) == 0
    planted = hand_in(folder, answers)
    command = ["mark", folder, "--answers", answers, "--columns", COLUMNS, "-o", graded]
    assert main(list(map(str, command))) == 0

    rows, said = read(graded), capsys.readouterr().err
    assert len(rows) == 200
    for row in rows:
        slip, right = planted[row["Email"]]
        named = row["explained_by"].split()
        assert row["expected"] == "w1 = {}, w2 = {}, b = {}".format(*right)
        assert (slip in named) == (slip not in ("", "guess", "blank"))
        early = "0" if named == ["stopped-early"] else "0.5"  # another slip may give it too
        scores = {"": "1", "guess": "0", "blank": "", "stopped-early": early}
        assert row["score"] == scores.get(slip, "0.5")
        assert row["feedback"].count(".") == 1
    counts = Counter(slip for slip, _ in planted.values())
    assert set(counts) == set(PLANTED)
    assert f"{counts['']} of 200 answers correct. {counts['blank']} couldn’t be graded" in said
    [(commonest, count)] = Counter(" ".join(r["explained_by"] for r in rows).split()).most_common(1)
    assert f"The commonest slips:\n  {count} answers: " in said
    assert f"({commonest})" in said
    notes = {row["Email"]: row["note"] for row in rows if row["score"] and row["note"]}
    assert notes == {"s99@example.org": "answers exercise 01, but was given 100"}
