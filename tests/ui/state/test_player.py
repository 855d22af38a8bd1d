import threading
import time
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QAbstractSlider, QComboBox, QLineEdit, QWidget

from perceptron_gui.files.lessons.folders import COURSE, lessons_in
from perceptron_gui.files.lessons.lesson_file import read_lesson
from perceptron_gui.learning.generators import generate
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.ui.export.formats import format_for
from perceptron_gui.ui.export.web_page import description
from perceptron_gui.ui.figures.history_chart import HistoryChart
from perceptron_gui.ui.panels.docks import PANELS
from perceptron_gui.ui.state import run_controller
from perceptron_gui.ui.state.run_controller import find_frame
from tests.support import CASES, case_arguments, data, state
from tests.ui.driver import LEFT

NOISY = generate("clouds", count=12, gap=0.5, noise=1, seed=2)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_the_window_ends_on_the_published_numbers(case, new_window, request):
    ui, expected = new_window(*case_arguments(case, request)), case["expect"]
    assert ui.frame.position == 0
    ui.keys("End")
    assert ui.frame.updates == expected["updates"]
    if "weights" in expected:
        assert ui.weights == pytest.approx([*expected["weights"], expected["bias"]], rel=1e-12)
    if "misclassified" in expected:
        assert ui.side.count.number.text() == str(expected["misclassified"])


@pytest.mark.parametrize("rule", ["classic", "averaged", "pocket", "lowest-error"])
def test_stepping_and_seeking_reach_identical_frames(ui, rule):
    ui.show(NOISY, rule=rule, epochs=25, order="shuffled", init="random")
    other = Run(ui.document.lesson.problem()).finish()
    frames = [other.frame(position) for position in range(25 * 12 + 1)]
    stops = {
        "sample": range(301),
        "update": sorted({0, 300, *(f.position for f in frames[1:] if f.visit.updated)}),
        "epoch": range(0, 301, 12),
    }
    keys = st.sampled_from(["Right", "PgDown", "Left", "PgUp", "1", "2", "3", "Home", "End"])

    @settings(max_examples=8)
    @given(st.lists(keys | st.integers(0, 300), min_size=10, max_size=25))
    def walk(moves):
        for move in moves:
            now, marks = ui.frame.position, stops[ui.document.view.unit]
            later = min((mark for mark in marks if mark > now), default=300)
            earlier = max((mark for mark in marks if mark < now), default=0)
            goals = {"Right": later, "PgDown": later, "Left": earlier, "PgUp": earlier}
            if isinstance(move, int):
                ui.player.seek("sample", move)
            else:
                ui.keys(move)
            goal = {**goals, "Home": 0, "End": 300}.get(
                move, move if isinstance(move, int) else now
            )
            ui.settle()
            assert state(ui.frame) == state(frames[goal])

    walk()


def test_quick_presses_all_count_while_frames_come_from_a_job(ui):
    ui.show(generate("clouds", count=400_000, gap=1, noise=1, seed=0), order="shuffled", epochs=9)
    ui.keys(*["Right"] * 5, "Left", settle=False)
    ui.settle()
    assert (ui.frame.epoch, ui.frame.misclassified) == (4, ui.player.run.history.misclassified[3])


def test_replaying_gives_the_same_random_run(ui):
    ui.show(NOISY, epochs=5, order="shuffled", init="random")
    ui.document.change_view(speed=60)
    plays = []
    for _ in range(2):
        ui.keys("Space")
        ui.wait(lambda: not ui.player.playing)
        plays.append(state(ui.frame))
        ui.keys("Home")
    assert plays[0] == plays[1]
    assert plays[0][0][1] == 5


def played(ui, speed):
    """Each frame that Play shows, and whether it marks a point. Ticks come at once."""
    shown = []
    ui.player.moved.connect(
        lambda: shown.append((ui.frame, ui.canvas.current_scene().passing_update))
    )
    ui.document.change_view(speed=speed)
    ui.player.toggle()
    while ui.player.playing and not ui.player.live:
        ui.player._tick()
        ui.settle()
    return shown


def test_playing_slowly_by_epoch_stops_at_each_update(ui):
    ui.show(data((3, 3, 1), (4, 3, 1), (1, 1, -1)))
    shown = played(ui, 2)
    marked = [(frame.updates, frame.visit.row) for frame, passing in shown if passing]
    assert marked == list(enumerate([0, 2, 2, 2, 0, 2, 2], 1))
    assert [frame.epoch for frame, _ in shown if frame.ends_epoch] == [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize(("speed", "stops"), [(2, 12), (8, 0)])
def test_a_busy_epoch_has_a_dozen_stops_and_a_quick_one_none(ui, speed, stops):
    ui.show(generate("xor", count=100, gap=1, noise=0, seed=0), epochs=2, order="shuffled")
    shown = played(ui, speed)
    assert ui.player.run.history.updates[0] > 12
    assert sum(passing for frame, passing in shown if frame.epoch == 1) == stops
    assert ui.frame.stopped == "limit"


def test_space_at_the_end_plays_again_from_the_start(new_window):
    ui = new_window("--example", "iris")
    ui.document.change_view(speed=0.5)
    ui.keys("End")
    assert ui.side.ending.text() == "Converged: epoch 6 made no update."
    ui.keys("Space", settle=False)
    assert (ui.player.playing, ui.frame.position) == (True, 0)


def charted(ui):
    view = ui.control(HistoryChart.title)
    view.repaint()
    return [series.y.tolist() for series in view.figure.charts[0].series]


def test_display_switches_leave_the_run_alone(ui):
    ui.show(NOISY, epochs=30)
    ui.keys("Right", "Right", "Right")
    before = ui.player.run, state(ui.frame), charted(ui)
    for name in 2 * ["hulls", "proof", "verdict", "own-line", "space", "theme", *PANELS]:
        ui.do(name)
    assert (ui.player.run, state(ui.frame), charted(ui)) == before


def test_the_timeline_and_the_chart_seek(new_window):
    ui = new_window("--example", "iris")
    timeline, chart = ui.control("Timeline"), ui.control(HistoryChart.title)
    QTest.mouseClick(timeline, LEFT, pos=timeline.rect().center())
    assert ui.frame.epoch == 3
    chart.repaint()
    spot = chart.figure.charts[0].to_pixels(5, 20)
    QTest.mouseClick(chart, LEFT, pos=QPoint(*map(round, spot)))
    assert ui.frame.epoch == 5
    assert charted(ui) == [[50, 50, 50, 50, 0], [2, 2, 3, 2, 1]]


def test_every_control_is_named_reachable_and_leaves_space_to_play(new_window):
    ui = new_window("--example", "iris-4d")
    ui.press("All settings")
    ui.document.change_view(speed=0.5)
    kinds, seen = (QAbstractButton, QAbstractSlider, QComboBox, QLineEdit), Counter()
    for name in PANELS:
        ui.do(name)
        for control in ui.window.findChildren(QWidget):
            part = any(map(control.inherits, ("QScrollBar", "QTableCornerButton", "CloseButton")))
            if not isinstance(control, kinds) or not control.isVisible() or part:
                continue
            assert control.accessibleName(), control
            assert control.focusPolicy() & Qt.FocusPolicy.TabFocus, control.accessibleName()
            seen[control.accessibleName()] += 1
            if seen[control.accessibleName()] == 1:
                control.setFocus()
                ui.keys(*["Return"] * isinstance(control, QLineEdit), "Space", settle=False)
                assert ui.player.playing, control.accessibleName()
                ui.player.rewind()
        ui.do(name)
    assert len(seen) > 40


def test_a_visit_is_written_out_against_the_line_that_it_met(ui):
    ui.show(data((1, 0, 1), (0, 1, -1)))
    ui.keys("2", "Right", "Right")
    ui.wait(lambda: ui.workspace.player.motion is None)
    words = ui.words()
    assert "Point 2 was misclassified." in words
    assert "1·0 + 0·1 + 1 = 1 predicts +1, but the class is −1" in words
    assert "w = (1, 0) − (0, 1) = (1, −1) b = 1 − 1 = 0" in words
    assert {"before", "old w", "− x", "new w"} <= set(words.splitlines())


def test_an_epoch_that_ends_where_it_began_shows_its_updates(new_window):
    ui = new_window("--example", "xor")
    ui.keys("3", "Right")
    assert "4 updates led back" in ui.words()
    assert {"update 2", "update 3"} <= set(ui.words().splitlines())
    assert "cycles for ever" in ui.side.ending.text()


def test_the_window_and_its_exports_end_on_the_averaged_weights(new_window, export, tmp_path):
    ui, end = new_window("--example", "banknote"), "w = (−0.343890618,"
    ui.keys("2", "End")
    assert end in " ".join(ui.words().split())
    assert end in description(ui.workspace.scene())  # as a web page has it
    ui.will_save_to(tmp_path / "end.json")
    ui.keys("Ctrl+S")
    picture = export("end.svg", tmp_path / "end.json").read_text(encoding="utf-8")
    assert ("(averaged)" in picture, "0.34557" in picture) == (True, False)


def test_asking_the_room_holds_back_the_outcome(new_window):
    ui = new_window("--example", "li-hang")
    ui.keys("A", "Right")
    assert ("= ?" in ui.words(), "was misclassified" in ui.words(), ui.weights) == (
        True,
        False,
        [0, 0, 0],
    )
    ui.keys("Right")
    assert ("was misclassified" in ui.words(), ui.weights) == (True, [3, 3, 1])


def test_the_limit_says_whether_the_run_could_converge(ui):
    ui.show(data((103, 103, 1), (104, 103, 1), (101, 101, -1)))
    ui.keys("End")
    assert "would converge in the end" in ui.side.ending.text()
    ui.show(NOISY, epochs=5)
    ui.keys("End")
    assert "can never converge" in ui.side.ending.text()
    ui.keys("V")
    assert (ui.side.ending.text(), ui.side.verdict.text()) == (
        "Stopped at the limit of 5 epochs.",
        "",
    )


def test_a_clicker_alone_gives_the_whole_course_and_no_dialog_interrupts(new_window):
    ui = new_window("--present")
    ui.keys("N")
    ui.click(0, 0)
    assert (ui.side.isVisible(), ui.document.unsaved) == (False, True)
    for number in range(1, len(lessons_in(COURSE)) + 1):
        assert (ui.window.course.number, ui.dialog) == (number, None)
        ui.keys("End", "PgDown")
    ui.keys("F1")
    assert "Play or pause" in ui.words(ui.window.key_sheet)
    ui.keys("Esc", "Esc")
    ui.press("Restore")
    assert ui.points[-1] == [0, 0, 1]


def test_going_back_in_a_presentation_finds_the_lesson_as_it_was_left(new_window):
    ui = new_window("--present")
    ui.keys("N", "Right")
    ui.click(0, 0)
    ui.keys("End")
    left = ui.points, state(ui.frame)
    ui.keys("PgDown", "PgUp")
    assert ((ui.points, state(ui.frame)), ui.document.unsaved) == (left, True)
    ui.keys("Esc")
    assert ui.window.files.recovery.offered is None


def test_where_frames_are_slow_none_of_an_old_run_is_shown(ui, monkeypatch):
    monkeypatch.setattr(run_controller, "_UI_THREAD_SECONDS", 0)
    ui.show(NOISY, epochs=6)
    ui.keys("3", "Right")
    ui.player.step(1)
    ui.settle()
    assert ui.frame.epoch == 2
    ui.show(NOISY, epochs=6, rate=3)
    ui.keys("3")
    ui.player.seek("epoch", 3)
    ui.settle()
    assert state(ui.frame) == state(Run(ui.document.lesson.problem()).finish().frame(3 * 12))


def test_keys_act_on_the_new_run_while_jobs_still_prepare_it(ui, monkeypatch):
    monkeypatch.setattr(run_controller, "_UI_THREAD_CELLS", 0)
    monkeypatch.setattr(run_controller, "_UI_THREAD_SECONDS", 0)
    ui.show(NOISY, epochs=6)

    def quickly(*acts):
        for act in acts:
            ui.window.named_actions[act].trigger()
        ui.settle()

    ui.keys("End")
    quickly("forward", "back")
    assert ui.frame.epoch == 5
    quickly("rule", "forward")
    assert ui.frame.epoch == 1
    ui.keys("End")
    ui.workspace.select(0)
    quickly("delete", "delete", "play")
    assert (len(ui.points), bool(ui.frame.problem.warm_start)) == (11, True)


def test_undo_goes_back_to_the_very_run_that_an_edit_or_a_setting_replaced(ui):
    ui.show(NOISY, epochs=30)
    ui.keys("Right", "Right")
    run, before = ui.player.run, state(ui.frame)
    x, y = NOISY.points[0]
    for change in (lambda: ui.drag((x, y), (x + 1, y), (x + 2, y)), lambda: ui.keys("R")):
        change()
        assert ui.player.run is not run
        ui.keys("Ctrl+Z")
        assert (ui.player.run, state(ui.frame)) == (run, before)


@pytest.mark.parametrize("paused", [False, True])
def test_what_is_saved_during_a_search_holds_the_frame_on_screen(ui, monkeypatch, tmp_path, paused):
    ui.show(NOISY, epochs=30)
    ui.document.change_settings(rate=2)
    ui.keys("End", "R")
    # The undo must now train again, and can't until the test lets it.
    ready, advance = threading.Event(), Run.advance
    monkeypatch.setattr(run_controller, "_UI_THREAD_SECONDS", 0)
    monkeypatch.setattr(run_controller, "_is_run_of", lambda *_: False)
    monkeypatch.setattr(Run, "advance", lambda *given: ready.wait() and advance(*given))
    try:
        ui.keys("Ctrl+Z", settle=False)
        assert (ui.player.waiting, ui.frame.position) == (True, 0)
        if paused:
            ui.player.pause()
        ui.will_save_to(tmp_path / "exported.json")
        ui.window.named_actions["export"].trigger()
        ui.dialog._formats.choose(format_for(tmp_path / "exported.json"))
        ui.dialog.accept()
        copy = ui.window.files.recovery.set_aside()
        ui.will_save_to(tmp_path / "saved.json")
        ui.window.named_actions["save"].trigger()
    finally:
        ready.set()
    ui.settle()
    paths = tmp_path / "exported.json", copy.path, tmp_path / "saved.json"
    assert [read_lesson(path).position for path in paths] == [0, 0, 0]
    assert ui.frame.position == ui.document.snapshot().position == (0 if paused else 30 * 12)


def test_home_while_a_kernel_run_is_being_prepared_shows_the_start(ui):
    ui.show(NOISY, kernel="rbf", epochs=5)
    ui.document.change("γ", settings=ui.document.settings_with(gamma=2), position=12)
    ui.player.rewind()
    ui.settle()
    assert ui.frame.position == 0


def test_every_press_counts_while_the_run_is_still_being_computed(ui, monkeypatch):
    ready, advance = threading.Event(), Run.advance
    monkeypatch.setattr(run_controller, "_UI_THREAD_SECONDS", 0)
    monkeypatch.setattr(Run, "advance", lambda *given: ready.wait() and advance(*given))
    ui.document.replace_points("Generate", NOISY)
    ui.keys("Right", "Right", "Right", "Right", settle=False)
    ready.set()
    ui.settle()
    assert ui.player.frame.epoch == 4


def test_end_goes_on_if_the_training_job_ends_while_a_frame_is_being_found(ui, monkeypatch):
    def train_briefly(run, progress):
        run.extend()

    def slowly(run, destination):
        while ui.player._jobs.busy("run") and not run.stopped:
            time.sleep(0.001)
        return find_frame(run, destination)

    monkeypatch.setattr(run_controller, "_UI_THREAD_SECONDS", 0)
    monkeypatch.setattr(run_controller, "_train_for_a_while", train_briefly)
    ui.show(generate("clouds", count=2000, gap=0.5, noise=1, seed=2), epochs=200)
    monkeypatch.setattr(run_controller, "find_frame", slowly)
    assert not ui.player.run.stopped
    ui.keys("End")
    assert ui.frame.stopped == "limit"
