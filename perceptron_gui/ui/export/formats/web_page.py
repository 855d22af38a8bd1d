"""One file that a browser plays offline: a lesson, or all of a course's."""

from perceptron_gui.files.atomic import replacing
from perceptron_gui.ui.export.contract import Export, Format
from perceptron_gui.ui.export.web.steps import MOST_IN_A_COURSE, MOST_STEPS, refuse_a_long_run


def write(export: Export) -> None:
    from perceptron_gui.ui.export.web.book import book_of
    from perceptron_gui.ui.export.web.page import page_of

    course = export.course
    if not course:
        refuse_a_long_run(export.run, export.lesson.view.unit, export.progress)
    with replacing(export.path) as file:
        book = book_of(export, MOST_IN_A_COURSE if course else MOST_STEPS)
        title = course.title if course else book.lessons[0].title
        file.write(page_of(book, title, export.theme).encode(errors="replace"))


WEB_PAGE = Format(".html", "Web page that plays (HTML)", write, holds="steps")
COURSE_PAGE = Format(".html", "The whole tour as a web page (HTML)", write, holds="steps")
