"""The side column, the settings and the course's buttons."""

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QLabel

from perceptron_gui.files.lessons.folders import example
from perceptron_gui.learning.settings import SPECS, Settings
from perceptron_gui.ui.window.result_card import Equation
from tests.support import data

PAY = data((20, 30000, -1), (25, 80000, -1), (50, 35000, 1), (55, 75000, 1))


def seen(widget):
    return "\n".join(label.text() for label in widget.findChildren(QLabel) if label.isVisible())


def test_a_zero_start_has_the_verdict_but_no_count_or_equation(ui):
    ui.show(PAY)
    words = seen(ui.side)
    assert "Press Play" in words
    assert "Linearly separable" in words
    assert "If y·z ≤ 0" in words
    assert "misclassified" not in words
    assert not ui.side.equation.plain
    assert ui.control("Play or pause").isEnabled()
    ui.keys("Right")
    assert ui.side.count.number.isVisible()
    assert ui.side.equation.plain


def test_advice_is_taken_in_one_click_and_undone_in_one_step(ui):
    ui.show(PAY)
    ui.keys("End")
    assert ui.side.advice.text.text() == "Scale to z-scores: that converges in 2 epochs."
    assert ui.document.settings == Settings()
    ui.keys("V")
    assert "z-scores" not in seen(ui.side)
    ui.keys("V")
    ui.press("Do that")
    assert (ui.frame.stopped, ui.frame.epoch) == ("converged", 2)
    assert "z-scores" not in seen(ui.side)
    ui.keys("Ctrl+Z")
    assert (ui.document.settings, ui.frame.stopped) == (Settings(), "limit")
    assert "z-scores" in seen(ui.side)


def test_more_epochs_keep_a_continued_run(ui):
    ui.show(example("cs188").dataset, epochs=2)
    ui.keys("Right")
    ui.click(2.5, 3.5)
    ui.keys("End")
    ui.press("Do that")
    assert (ui.frame.stopped, ui.document.settings) == ("converged", Settings())
    assert ui.frame.problem.warm_start


def test_no_setting_moves_whatever_the_side_column_says(ui):
    def places(*names):
        return [ui.control(name).mapTo(ui.window, QPoint()) for name in names]

    ui.show(PAY)
    ui.press("All settings")
    names = [spec.title for spec in SPECS.values()]
    before = places(*names)
    for change in (
        lambda: ui.keys("End"),
        lambda: ui.choose("Scale", "zscore"),
        lambda: ui.choose("A mistake adds", "error"),
        lambda: ui.choose("Added features", "quadratic"),
        lambda: ui.type("Test share", "0.5"),
        lambda: ui.type("Epoch limit", "many"),
    ):
        change()
        assert places(*names) == before


def test_settings_carried_to_a_new_file_are_shown_and_can_be_reset(ui, tmp_path):
    path = tmp_path / "points.csv"
    path.write_text("a,b,label\n1,2,0\n3,4,1\n")
    ui.open(path)
    assert "kept from before" not in seen(ui.window)
    ui.document.change_settings(scale="zscore", epochs=50, lift="radius")
    ui.document.undo.setClean()
    ui.open(path)
    assert "kept from before. Epoch limit: 50; Scale: z-score." in seen(ui.window)
    ui.press("Reset settings")
    assert ui.document.settings == Settings()
    assert "kept from before" not in seen(ui.window)


def test_the_course_has_buttons_and_keeps_its_place_in_view(ui):
    ui.do("course")
    assert not ui.control("Back").isEnabled()
    ui.press("Next")
    ui.press("Next")
    count = len(ui.window.course.chapter.places)
    assert (ui.window.course.number, f"3 of {count}" in seen(ui.window)) == (3, True)
    ui.press("Back")
    assert f"2 of {count}" in seen(ui.window)
    ui.do("new")
    assert f"of {count}" not in seen(ui.window)


def test_the_equation_keeps_the_room_that_it_took_until_the_run_changes(ui):
    """Or the cards below it would jump up and down."""
    ui.show(data((0.001234, 0.005678, 1), (1e6, 1e6, -1), (2e6, 1e6, 1)), lift="quadratic")
    ui.keys("2")
    scenes = []
    for _ in range(8):
        ui.keys("Right")
        scenes.append(ui.workspace.scene())
    equation, grew = Equation(), False
    for room in range(100, 300, 20):
        heights = []
        for scene in [*scenes, *scenes]:
            equation.follow(scene, room)
            heights.append(equation.minimumHeight())
        assert heights == sorted(heights)
        grew |= heights[0] < heights[-1]
    assert grew
    ui.show(PAY)
    equation.follow(ui.workspace.scene(), room)
    assert equation.minimumHeight() < heights[-1]
