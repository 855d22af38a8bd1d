"""The `mark` command, which marks one answer, or a table of answers to a whole set."""

import json
from argparse import ArgumentParser, Namespace
from dataclasses import asdict
from pathlib import Path

from perceptron_gui.cli.commands.common import remark_on_idle
from perceptron_gui.cli.terminal import print_file, remark, showing_progress
from perceptron_gui.files.disk import refuse_sources
from perceptron_gui.files.homework.answer_columns import ColumnsError
from perceptron_gui.files.homework.answer_table import SeveralSheetsError
from perceptron_gui.files.homework.marking import mark_answers
from perceptron_gui.files.homework.sets import files_in_the_way
from perceptron_gui.files.sources import Source, open_without_asking
from perceptron_gui.files.tables import DataOptions
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.homework.grading import PARTIAL_CREDIT, Grader
from perceptron_gui.ui.export import WHOLE_SET_PDFS
from perceptron_gui.wording.homework.answers import AnswerForm
from perceptron_gui.wording.homework.marks import mark_in_words
from perceptron_gui.wording.notation import BIASES


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--json", action="store_true", help="Print one JSON object.")
    one = "The final weights, in the sheet's order. Several are the weights after each update."
    add("--answer", action="append", default=[], metavar="W1,W2,B", help=one)
    table = "A class's answers to the exercises in the folder SOURCE: exercise,w1,w2,b."
    add("--answers", type=Path, metavar="FILE", help=table)
    columns = (
        "The table's columns, if it has other names: EXERCISE,W1,W2,B with the bias last, or "
        "EXERCISE,ANSWER for one cell such as 3, -1, 0. Each is a number from 1, a heading, "
        "or some words of one."
    )
    add("--columns", metavar="COLUMNS", help=columns)
    credit = f"The score of an answer that a slip explains, 0 to 1. Default: {PARTIAL_CREDIT}."
    add("--partial-credit", type=float, metavar="N", help=credit)
    add("-o", "--output", type=Path, metavar="FILE", help="Write the graded table to a CSV file.")


def run(options: Namespace) -> None:
    source: Source = options.source
    if source.path and not source.path.exists():
        raise InputError(f"There is no file or folder {source.path}.")
    if source.path and source.path.is_dir():
        _mark_class(source.path, source, options)
    else:
        _mark_one(source, options)


def _mark_one(source: Source, options: Namespace) -> None:
    for_a_class = options.answers, options.columns, options.partial_credit, options.output
    if not options.answer or any(option is not None for option in for_a_class):
        raise InputError(
            "One exercise takes --answer. "
            "--answers, --columns, --partial-credit and -o go with a folder of them."
        )
    with showing_progress("Grading") as progress:
        opened = open_without_asking(source, progress)
        remark(opened.remarks)
        remark_on_idle(options.source, opened.lesson)
        if not len(opened.lesson.dataset):
            raise InputError("There are no points to train on.")
        problem = opened.lesson.problem()
        conventions = opened.table.conventions if opened.table else None
        form = AnswerForm(problem, BIASES[conventions.notation if conventions else "b"])
        grader = Grader(problem, progress)
        answers = [form.read(typed) for typed in options.answer]
        result = grader.grade(answers, form.bias.leads)
    print(json.dumps(asdict(result)) if options.json else mark_in_words(result, len(answers)))
    if not result.correct:
        say = remark if options.json else print
        say(f"It was read as {form.heading}, and graded by these conventions:")
        say(form.conventions())


def _mark_class(folder: Path, source: Source, options: Namespace) -> None:
    if not options.answers or options.answer or options.json:
        raise InputError("A folder takes --answers FILE, and gives a table.")
    encoding = source.data.encoding
    if source.data != DataOptions(encoding=encoding, sheet=options.sheet):
        raise InputError(
            "Exercises are read as they were set, so a folder takes no data options, "
            "apart from --encoding and --sheet for its table of answers."
        )
    if options.output:
        if options.output.suffix.lower() in (".xlsx", ".xls", ".ods"):
            raise InputError("The graded table is CSV, so give -o a name that ends in .csv.")
        refuse_sources(options.output, options.answers, *files_in_the_way(folder, WHOLE_SET_PDFS))
    credit = PARTIAL_CREDIT if options.partial_credit is None else options.partial_credit
    try:
        with showing_progress("Grading") as progress:
            marked = mark_answers(
                folder,
                options.answers,
                source.settings,
                progress,
                encoding=encoding,
                sheet=options.sheet,
                columns=options.columns,
                partial_credit=credit,
            )
    except SeveralSheetsError as error:
        raise InputError(f"{error} Choose one with --sheet NAME.") from None
    except ColumnsError as error:
        raise InputError(
            f"{error} Its columns are:\n{error.listing}\n"
            "Choose by number or name: --columns EXERCISE,W1,W2,B or --columns EXERCISE,ANSWER."
        ) from None
    if options.output:
        marked.write(options.output)
    else:
        print_file(marked.text, marked.encoding)
    remark(marked.summary)
