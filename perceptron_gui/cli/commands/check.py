"""The command that gives the verdict, with its proof."""

from argparse import ArgumentParser, Namespace

from perceptron_gui.cli import check_report, many_class_report
from perceptron_gui.cli.problems import open_problem, print_json
from perceptron_gui.cli.terminal import remark, showing_progress
from perceptron_gui.cli.unused import remark_on_unused, settings_given
from perceptron_gui.learning.analysis.convergence import bound_of
from perceptron_gui.learning.analysis.labellings import count_labellings
from perceptron_gui.learning.analysis.verdict import analyse, analyse_many
from perceptron_gui.learning.training.problem import Problem

# The settings that the verdict or the mistake bound depends on.
_FOR_THE_VERDICT = {"no_bias", "scale", "lift", "test_share", "multiclass", "kernel"}
_FOR_THE_BOUND = {"learner", "margin", "batch", "fixed_bias", "schedule", "init"}


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--json", action="store_true", help="Print one JSON object.")
    add("--labellings", action="store_true", help="Count those that a line can make.")


def run(options: Namespace) -> None:
    opened, problem = open_problem(options)
    with showing_progress("Checking") as progress:
        labellings = count_labellings(problem, progress) if options.labellings else None
        if problem.is_multiclass:
            many = analyse_many(problem, progress)
            fields = many_class_report.verdict_fields(many)
            text = many_class_report.verdict_text(many)
        else:
            analysis = analyse(problem, progress)
            bound = bound_of(problem, progress) if analysis.separable else None
            fields = check_report.verdict_fields(analysis, bound, labellings)
            text = check_report.verdict_text(analysis, bound, labellings)
    _remark_on_settings(settings_given(options.source), problem)
    if not options.json:
        print(text)
        return
    if not problem.model.is_linear:  # the text says so itself
        remark("The verdict is about straight lines, and not about the kernel’s curves.")
    print_json(opened, problem, fields)


def _remark_on_settings(given: list[str], problem: Problem) -> None:
    used = _FOR_THE_VERDICT | _FOR_THE_BOUND
    if problem.settings.test_share:
        used.add("seed")
    remark_on_unused([name for name in given if name not in used], "on the verdict")
    if problem.settings.holds_bias:
        remark("The verdict is about lines with any bias, and not just the fixed one.")
