"""When the window plays an update's motion, and what ends it."""

import numpy as np
import pytest

from perceptron_gui.files.lessons.folders import example
from perceptron_gui.files.lessons.lesson import View
from perceptron_gui.learning.generators import generate
from perceptron_gui.ui.window.result_card import MisclassifiedCount

CLOUDS, BY_UPDATE = example("clouds").dataset, View(unit="update")


@pytest.fixture(autouse=True)
def animated(ui):
    ui.workspace.player.animated = True


def test_the_side_columns_count_follows_the_rings(ui):
    ui.show(CLOUDS, BY_UPDATE)
    player, number = ui.workspace.player, ui.window.findChild(MisclassifiedCount).number
    ui.keys("Right", "Right")
    start = player.frame
    ui.keys("Right")
    counts = []
    for share in np.linspace(0, 1, 30):
        player.show_motion(share, start)
        counts.append(int(number.text()))
        assert counts[-1] == ui.canvas.current_scene().ringed.sum()
    assert (counts[0], counts[-1]) == (start.misclassified, player.frame.misclassified)
    assert len(set(counts)) > 2


def test_one_press_finishes_the_motion_and_takes_the_next_step(ui):
    ui.show(CLOUDS, BY_UPDATE)
    player = ui.workspace.player
    player.step(1)
    first = player.frame
    assert player.motion is not None
    player.step(1)
    assert (player.frame.updates, ui.canvas.current_scene().drawn) == (2, first)
    ui.wait(lambda: player.motion is None)
    assert ui.canvas.current_scene().drawn is player.frame


def test_the_switch_fast_play_and_large_data_skip_the_motion(ui):
    player, large = ui.workspace.player, generate("xor", count=3000, gap=1, noise=0, seed=0)
    shares = []
    player.motion_changed.connect(lambda: shares.append(player.motion))
    for dataset, view in (large, BY_UPDATE), (CLOUDS, View(unit="update", speed=16.0)):
        ui.show(dataset, view)
        player.toggle() if view.speed == 16 else player.step(1)
        ui.wait(lambda: player.frame.updates > 0)
        player.pause()
    player.toggle_animation()
    ui.show(CLOUDS, BY_UPDATE)
    player.step(1)
    assert (player.frame.updates, shares) == (1, [])
