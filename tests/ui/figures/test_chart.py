from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PySide6.QtCore import QRectF

from perceptron_gui.learning.experiments import Shuffles, Sweep
from perceptron_gui.learning.generators import generate
from perceptron_gui.learning.runs.run import STEP_UNITS
from perceptron_gui.ui.figures.background import ResultCache
from perceptron_gui.ui.figures.catalogue import open_figures
from perceptron_gui.ui.figures.drawing.chart import Axis, Chart, Scale
from perceptron_gui.ui.figures.experiments import MarginSweep, ShuffledRuns
from perceptron_gui.ui.figures.figure import Figure, Seek
from perceptron_gui.ui.figures.history_chart import HistoryChart, present, readings_for, thinned
from perceptron_gui.ui.theme import LIGHT
from tests.support import data
from tests.ui.figures.recorder import END, LI_HANG, XOR, Drawing, scene_of


def charted(scene, figure=None):
    return Drawing(scene, figure or HistoryChart(), QRectF(0, 0, 320, 340))


def curves(scene):
    charts = charted(scene).figure.charts
    return {
        s.name or quantity: (s.x.tolist(), s.y.tolist())
        for quantity, chart in zip(("misclassified", "loss"), charts, strict=False)
        for s in chart.series
    }


def at(scene, position):
    return replace(scene, frame=scene.run.frame(position))


def test_by_epoch_the_curves_are_the_counts_of_each_epoch_so_far():
    assert curves(scene_of(LI_HANG, 4)) == {
        "misclassified": ([1, 2, 3], [1, 1, 2]),
        "updates": ([1, 2, 3], [2, 1, 1]),
    }


def test_by_update_and_by_sample_each_step_has_its_count():
    by_update = curves(scene_of(LI_HANG, END, unit="update"))
    assert by_update == {"misclassified": ([1, 2, 3, 4, 5, 6, 7], [1, 1, 1, 2, 1, 1, 0])}
    assert curves(scene_of(LI_HANG, 2, unit="sample")) == {"misclassified": ([1, 2, 3], [1, 1, 1])}


@settings(max_examples=60, deadline=None, derandomize=True)
@given(
    seed=st.integers(0, 999),
    unit=st.sampled_from(STEP_UNITS),
    rule=st.sampled_from(["classic", "averaged", "pocket", "lowest-error"]),
    more=st.sampled_from(
        [
            {},
            {"order": "first-mistake"},
            {"order": "shuffled", "init": "random"},
            {"batch": 3, "test_share": 0.25},
            {"learner": "logistic"},
        ]
    ),
    share=st.floats(0, 1),
)
def test_every_value_is_true_and_the_last_is_the_counter(seed, unit, rule, more, share):
    random = np.random.default_rng(seed)
    rows = [(*random.integers(-4, 5, 2), label) for label in (-1, 1) * 4]
    scene = scene_of(data(*rows), settings={"rule": rule, "epochs": 5, **more}, unit=unit)
    run = scene.run
    scene = at(scene, max(round(share * run.length("sample")), 1))
    drawing, frame = charted(scene), scene.frame
    chart = drawing.figure.charts[0]
    reported = chart.series[0]
    assert reported.y[-1] == frame.misclassified
    now = {"sample": frame.position, "update": frame.updates, "epoch": frame.epoch}[unit]
    assert np.ceil(reported.x[-1]) == now == np.ceil(max(s.x.max(initial=0) for s in chart.series))
    dot = drawing.all("circle", radius=4)[0]
    assert dot.at == pytest.approx(chart.to_pixels(reported.x[-1], frame.misclassified))
    for x, y in zip(reported.x[:-1], reported.y[:-1], strict=True):
        assert y == run.frame(run.position_of(unit, int(x))).misclassified
    if rule != "classic":  # the working weights are those that the classic rule reports
        classic = scene_of(data(*rows), settings={"epochs": 5, **more}).run
        working = chart.series[1]
        assert working.y[-1] == classic.frame(frame.position).misclassified
        for x, y in zip(working.x[:-1], working.y[:-1], strict=True):
            assert y == classic.frame(classic.position_of(unit, int(x))).misclassified


def test_the_curve_is_drawn_through_its_values():
    drawing = charted(scene_of(LI_HANG, 4))
    curve = drawing.all("curve")[-1].corners
    along_x, along_y = drawing.all("text", text="2")
    assert (curve[1, 0], curve[2, 1]) == pytest.approx((along_x.at[0], along_y.at[1]))


def test_the_start_sets_no_scale_and_a_zero_start_has_no_count():
    clouds = generate("separable", count=100, gap=1, noise=0, seed=1)
    assert curves(scene_of(clouds))["misclassified"] == ([], [])
    scene = scene_of(clouds, END)
    history = scene.run.history
    top = max(history.misclassified.max(), history.updates.max())
    assert charted(scene).figure.charts[0].along_y.high == top < 50
    assert curves(scene_of(LI_HANG, settings={"init": (1, 1, 0)}))["misclassified"] == ([0], [1])


def test_a_long_run_is_read_at_a_bounded_number_of_places_and_says_so():
    scene = scene_of(XOR, END, settings={"epochs": 500}, unit="sample")
    drawing = charted(scene)
    x = drawing.figure.charts[0].series[0].x
    assert (len(x) <= 301, x[-1]) == (True, 2000)
    assert "Misclassified, by point (1 in 7 shown)" in drawing.words


def test_a_single_curve_has_a_title_and_no_legend():
    words = charted(scene_of(LI_HANG, 4, unit="update")).words
    assert [word for word in words if word and not word.isdigit()] == ["Misclassified, by update"]


@pytest.mark.parametrize(("unit", "epochs"), [("update", 8), ("epoch", 900)])
def test_a_long_noisy_run_is_a_band_with_its_best_count(unit, epochs):
    noisy = generate("clouds", count=60, gap=0.5, noise=1, seed=2)
    scene = scene_of(noisy, END, settings={"epochs": epochs, "order": "shuffled"}, unit=unit)
    run, drawing = scene.run, charted(scene)
    steps = range(1, int(present(scene)) + 1)
    counts = np.array([run.frame(run.position_of(unit, step)).misclassified for step in steps])
    (chart,) = drawing.figure.charts
    band, best = chart.series
    inside = counts[band.x.astype(int) - 1]
    assert ((band.low <= inside) & (inside <= band.y)).all()
    assert (band.low.min(), band.y.max(), best.y[0]) == (counts.min(), counts.max(), counts.min())
    assert f"best: {counts.min()}" in drawing.words
    dot = drawing.all("circle", radius=4)[-1]
    assert dot.at == pytest.approx(chart.to_pixels(len(counts), scene.frame.misclassified))


def test_readings_of_another_run_never_stand_in():
    old, new = (readings_for(scene_of(points, 2, unit="update")) for points in (XOR, LI_HANG))
    assert ResultCache().adding(old, {}).get(new) is None


def test_a_click_seeks_in_the_unit_and_the_axis_holds_still_under_it():
    scene = scene_of(LI_HANG, END, unit="update")
    figure = charted(scene).figure
    spot = figure.charts[0].to_pixels(1.8, 1)
    assert figure.click(spot) == Seek(3)
    assert charted(at(scene, 3), figure).figure.click(spot) == Seek(3)
    assert figure.click((-500, 0)) == Seek(0)
    assert charted(at(scene, 1), figure).figure.charts[0].along_x.high == 5


def test_thinning_keeps_peaks_and_dips_in_their_places():
    values = np.full(90_001, 5)
    values[[777, 54_321]] = 9, 0
    x, y = thinned(values)
    assert (len(x) < 400, x[0], x[-1]) == (True, 1, 90_001)
    assert (x[y.argmax()], x[y.argmin()]) == (778, 54_322)


def test_the_loss_stands_beside_the_count():
    scene = scene_of(LI_HANG, END, settings={"learner": "adaline", "epochs": 3})
    assert curves(scene)["loss"] == ([0, 1, 2, 3], pytest.approx([1.5, *scene.run.history.loss]))


@pytest.mark.parametrize("epochs", [5, 1000])
def test_a_diverging_loss_is_drawn_and_explained(epochs):
    scene = scene_of(LI_HANG, END, settings={"learner": "adaline", "rate": 1, "epochs": epochs})
    drawing = charted(replace(scene, standalone=True))
    assert drawing.words[0].startswith("The loss has grown. At a learning rate of 1")
    assert drawing.figure.charts[1].along_y.scale is Scale.LOGARITHMIC


@pytest.mark.parametrize(
    ("axis", "texts"),
    [
        (Axis(0, 1), ["0", "1"]),
        (Axis(0, 0.3, Scale.FRACTIONAL), ["0", "0.1", "0.2", "0.3"]),
        (Axis(0.1, 100, Scale.LOGARITHMIC), ["0.1", "1", "10", "100"]),
    ],
)
def test_ticks_are_whole_fractional_or_powers_of_ten(axis, texts):
    class Empty(Figure):
        name = "empty"

        def draw(self, painter, scene, rect):
            Chart([], axis, axis, "x").draw(painter, rect)

    drawing = Drawing(scene_of(LI_HANG), Empty(), QRectF(0, 0, 260, 200))
    assert drawing.words == ["x", *texts, *texts]


def with_results(**results):
    scene = scene_of(LI_HANG)
    return replace(scene, lesson=replace(scene.lesson, **results))


def test_the_chosen_experiment_is_presented_while_its_panel_is_open():
    def opened(*shown, **view):
        return open_figures(scene_of(LI_HANG, 0, *shown, **view).view)

    assert opened("experiment") == opened("experiment", experiment="?") == ["chart", "shuffles"]
    assert opened("experiment", experiment="sweep") == ["chart", "sweep"]
    assert opened(experiment="sweep") == ["chart"]


def test_the_bars_count_the_runs_that_took_so_many_updates():
    shuffles = Shuffles(np.zeros((4, 3)), np.array([3, 3, 3, 5]), 4)
    drawing = charted(with_results(shuffles=shuffles), ShuffledRuns())
    three, four, five = drawing.all("blocks", colour=LIGHT.muted)[-1].rects
    assert (three.height(), four.height()) == pytest.approx((3 * five.height(), 0))
    assert five.center().x() == pytest.approx(drawing.all("text", text="5")[0].at[0])


def test_the_sweep_puts_each_run_on_logarithmic_axes():
    sweep = Sweep(np.array([0.1, 1]), np.array([100.0, 10]), np.array([900.0, 20]))
    drawing = charted(with_results(sweep=sweep), MarginSweep())
    (along_x,), (along_y,) = drawing.all("text", text="0.1"), drawing.all("text", text="100")
    assert drawing.all("circle")[0].at == pytest.approx((along_x.at[0], along_y.at[1]))


def test_in_a_low_box_the_loss_stands_next_to_the_count_and_nothing_scrolls():
    scene = scene_of(LI_HANG, 3, settings={"learner": "logistic", "epochs": 5})
    figure = Drawing(scene, HistoryChart(), QRectF(0, 0, 314, 150)).figure
    count, loss = (chart.to_pixels(0, 0) for chart in figure.charts)
    assert loss[0] > count[0] + 100
    assert figure.least_height <= 150
