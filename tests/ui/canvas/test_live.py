"""A run that stays live after Play has converged, and a proof that follows a drag."""

import threading

import pytest

from perceptron_gui.files.lessons.lesson import View
from perceptron_gui.files.lessons.lesson_file import read_lesson
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.ui.state import background, player, run_controller
from tests.support import data, state

POINTS = data((0, 1, 1), (-3, 3, 1), (3, 3, 1), (-3, -2, -1), (3, -2, -1), (0, -4, -1))
WIDE = (-5, 5, -5, 5)


@pytest.fixture
def live(ui):
    ui.show(POINTS, View(extent=WIDE, speed=None))
    ui.keys("Space")
    ui.wait(lambda: ui.frame.stopped)
    ui.document.change_view(speed=0.5)
    ui.settle()
    return ui


def converged(ui):
    return (ui.frame.stopped, ui.frame.misclassified, ui.player.playing) == ("converged", 0, True)


@pytest.mark.parametrize("seconds", [0.005, 0], ids=["at once", "by jobs"])
def test_a_drag_pushes_the_line_and_is_one_undo(live, monkeypatch, seconds):
    monkeypatch.setattr(run_controller, "_UI_THREAD_SECONDS", seconds)
    before, lines = (live.points, state(live.frame)), set()

    def check():
        live.settle()
        assert converged(live)
        lines.add(tuple(live.weights))

    live.drag((0, 1), (0, 0), (0, -0.5), (0, -1), (0, -1.5), during=check)
    assert len(lines) > 1
    live.keys("Ctrl+Z")
    assert (live.points, state(live.frame)) == before
    assert converged(live)


def test_with_no_line_left_it_plays_on_and_settles_when_the_point_comes_back(live):
    seen = []

    def note():
        live.settle()
        seen.append((live.frame.stopped, live.frame.epoch <= 1, live.player.playing))

    live.drag((0, 1), (0, -3), (0, -2.5), (0, -1.5), during=note)
    assert seen[:2] == [(None, True, True)] * 2
    assert converged(live)


def test_a_point_that_leaves_no_line_is_played_at_the_usual_speed(live):
    live.click(0, -3)
    assert (live.frame.stopped, live.frame.epoch <= 1) == (None, True)
    live.document.change_view(speed=60)
    live.wait(lambda: live.frame.epoch > 2)
    live.keys("Ctrl+Z")
    assert converged(live)


@pytest.mark.parametrize("key", ["Space", "Left", "End"])
def test_paused_or_after_a_step_an_edit_waits(live, key):
    live.keys(key)
    weights = live.weights
    live.click(0, -1.5)
    assert (live.frame.position, live.weights, live.player.playing) == (0, weights, False)


def test_a_saved_lesson_holds_the_live_frame(live, tmp_path):
    live.click(0, -1.5)
    assert converged(live)
    live.will_save_to(tmp_path / "live.json")
    live.keys("Ctrl+S")
    lesson = read_lesson(tmp_path / "live.json")
    assert state(Run(lesson.problem()).finish().frame(lesson.position)) == state(live.frame)


def test_other_settings_play_from_the_start_and_no_points_end_play(live):
    live.document.change_settings(rate=2)
    live.settle()
    assert (live.frame.stopped, live.player.live, live.player.playing) == (None, False, True)
    live.keys("Ctrl+Z")
    assert converged(live)
    live.do("clear")
    assert not live.player.playing


def test_a_clicker_moves_on_from_a_live_run(new_window):
    ui = new_window("--present")
    ui.keys("N")
    ui.document.replace_points("points", POINTS)
    ui.document.change_view(speed=None)
    ui.keys("Space")
    ui.wait(lambda: ui.player.live)
    ui.keys("PgDown")
    assert (ui.window.course.number, ui.player.playing) == (2, False)


def test_a_live_edit_does_not_wait_for_the_compiler(ui, monkeypatch):
    loaded = threading.Event()
    monkeypatch.setattr(player, "_compile_loop", lambda *_: loaded.wait())
    ui.show(POINTS, View(extent=WIDE, speed=None))
    try:
        ui.player.toggle()
        ui.wait(lambda: ui.player.live)
        ui.workspace.select(0)
        ui.keys("Del", settle=False)
        ui.wait(lambda: len(ui.frame.problem.dataset) == 5 and converged(ui))
        assert ui.workspace.jobs.busy("compiling")
    finally:
        loaded.set()


@pytest.mark.parametrize(("seconds", "expected"), [(60, [True, False, True]), (-1, [None] * 3)])
def test_the_proof_is_of_the_points_on_screen_at_each_move(ui, monkeypatch, seconds, expected):
    monkeypatch.setattr(background, "_MOST_SECONDS_AT_ONCE", seconds)
    ui.show(POINTS, View(extent=WIDE, shown=frozenset({"proof", "verdict"})))
    seen = []

    def note():
        verdict = ui.canvas.current_scene().verdict
        assert verdict is None or verdict.problem.dataset is ui.document.dataset
        seen.append(verdict and verdict.separable)

    ui.drag((0, 1), (0, -1), (0, -3), (0, 0), during=note)
    assert seen == expected
    assert ui.workspace.verdict.separable


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ([(0, 1, 1), (0, -3, 1), (-3, -2, -1), (3, -2, -1)], "two +1 points crosses the one"),
        ([(0, 1, 1), (-3, 3, 1), (3, 3, 1), (0, 2, -1)], "This −1 point lies among three +1"),
        ([(-3, 3, -1), (3, 3, -1), (0, 3, 1)], "This +1 point lies between two −1"),
    ],
)
def test_a_card_says_what_the_points_in_conflict_show(ui, rows, words):
    ui.show(data(*rows), View(extent=WIDE, shown=frozenset({"proof"})))
    ((box, *_),) = [call for call in ui.drawn("paragraph") if words in call[1]]
    assert not any(box.contains(ui.at(x, y)) for x, y, _ in rows)
