from dataclasses import replace

from perceptron_gui.ui.figures.background import MistakeBound, ResultCache, Separability
from perceptron_gui.ui.figures.convergence import Convergence
from tests.ui.figures.recorder import LI_HANG, XOR, scene_of


def test_an_answer_stands_in_after_a_small_edit_but_not_under_other_settings():
    results = ResultCache().adding(MistakeBound(scene_of(LI_HANG).problem), "old")
    edited = scene_of(XOR).problem
    assert (results.get(MistakeBound(edited)), MistakeBound(edited) in results) == ("old", False)
    assert results.get(Separability(edited)) is None
    assert results.get(MistakeBound(scene_of(XOR, settings={"no_bias": True}).problem)) is None


def test_an_export_computes_each_need_once_and_takes_no_stand_in():
    first = Convergence().with_results(scene_of(LI_HANG))
    assert Convergence().with_results(first).results is first.results
    second = Convergence().with_results(replace(scene_of(XOR), results=first.results))
    assert (first.analysis.separable, second.analysis.separable) == (True, False)
