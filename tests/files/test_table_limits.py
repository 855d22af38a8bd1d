import numpy as np
import pytest

from perceptron_gui.files import step_tables
from perceptron_gui.files.latex_table import updates_latex, visits_latex
from perceptron_gui.files.step_tables import write_updates, write_visits
from perceptron_gui.files.table_limits import CSV
from perceptron_gui.learning.data.dataset import Dataset
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.learning.settings import Settings
from perceptron_gui.learning.training.problem import Problem
from tests.support import data, trained


def noisy_run(rows, width):
    """Each point is there in both classes, so the run goes on to its epoch limit."""
    points = np.random.default_rng(0).normal(size=(rows // 2, width)).repeat(2, axis=0)
    labels = np.resize(np.int8([1, -1]), rows)
    return Run(Problem(Dataset(points, labels), Settings(epochs=100_000)))


@pytest.mark.parametrize(
    ("rows", "width", "in_csv", "in_latex"),
    [(20_000, 2, "200,000", "2,000"), (100, 500, "4,995", "199")],
)
@pytest.mark.parametrize(
    ("what", "write_csv", "latex"),
    [("updates", write_updates, updates_latex), ("visits", write_visits, visits_latex)],
)
def test_a_long_or_wide_table_is_refused_before_the_run_ends(
    tmp_path, rows, width, in_csv, in_latex, what, write_csv, latex
):
    run = noisy_run(rows, width)
    with pytest.raises(InputError, match=f"more than {in_latex} {what}.* LaTeX table"):
        latex(run)
    with pytest.raises(InputError, match=f"more than {in_csv} {what}.* CSV table"):
        write_csv(run, tmp_path / "a.csv")
    assert not run.stopped
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("module", "write", "rows"),
    [(step_tables, write_updates, 7), (step_tables, write_visits, 18)],
)
def test_a_table_may_be_just_as_long_as_the_limit(tmp_path, monkeypatch, module, write, rows):
    run, path = trained(data((3, 3, 1), (4, 3, 1), (1, 1, -1))), tmp_path / "a.csv"
    monkeypatch.setattr(module, "CSV", CSV._replace(rows=rows))
    write(run, path)
    monkeypatch.setattr(module, "CSV", CSV._replace(rows=rows - 1))
    with pytest.raises(InputError, match=f"more than {rows - 1} "):
        write(run, path)
    assert len(path.read_bytes().splitlines()) == 1 + rows
