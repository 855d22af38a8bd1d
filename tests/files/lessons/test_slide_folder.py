"""A folder of slides stays a whole course, with its chapters, whatever is done to it."""

import os
import re
import subprocess
import sys
from itertools import count, permutations
from pathlib import Path

import pytest

from perceptron_gui.files.lessons.folders import lessons_in
from perceptron_gui.files.lessons.lesson import Lesson
from perceptron_gui.files.lessons.lesson_file import FORMAT, read_lesson, write_lesson
from perceptron_gui.files.lessons.slides import DELETED, SlideFolder
from perceptron_gui.learning.errors import InputError

NEWER = f'{{"format": "{FORMAT}", "version": 99, "chapter": "New"}}'


def course(path, chapters="A..B.C"):
    """Slides with the captions a, b, c… They have one title, so that their names collide."""
    path.mkdir(exist_ok=True)
    for number, (caption, chapter) in enumerate(zip("abcdefgh", chapters, strict=False), 1):
        lesson = Lesson(title="Same", caption=caption, chapter=chapter.strip("."))
        write_lesson(lesson, path / f"{number:02}-same.json")
    return SlideFolder(path)


def on_disk(path):
    """The captions in order, each after any chapter that its file names."""
    return "".join(each.chapter + each.caption for each in map(read_lesson, lessons_in(path)))


@pytest.mark.parametrize(
    ("start", "end", "result"),
    [
        (0, 1, "AbacBdeCf"),
        (1, 0, "AbacBdeCf"),
        (0, 3, "AbcBdaeCf"),
        (0, 5, "AbcBdeCfa"),
        (3, 0, "AdabcBeCf"),
        (4, 3, "AabcBedCf"),
        (5, 0, "CfAabcBde"),
        (5, 1, "AaCfAbcBde"),
    ],
)
def test_a_moved_slide_joins_the_chapter_where_it_lands(tmp_path, start, end, result):
    folder = course(tmp_path)
    folder.move(folder.slides[start], end)
    assert on_disk(tmp_path) == result
    assert [path.name for path in lessons_in(tmp_path)] == [f"0{n}-same.json" for n in range(1, 7)]


def test_every_move_gives_the_order_asked_for_and_keeps_every_chapter(tmp_path):
    for start, end in permutations(range(4), 2):
        folder, order = course(tmp_path / f"{start}{end}", "A.BC"), list("abcd")
        folder.move(folder.slides[start], end)
        order.insert(end, order.pop(start))
        assert re.findall("[a-z]", on_disk(folder.path)) == order
        assert set("ABC") <= set(on_disk(folder.path))


def test_deleting_hands_the_chapter_on_and_can_be_undone(tmp_path):
    folder, states = course(tmp_path), []
    for place in (0, 4, 2, 2):
        states.append(on_disk(tmp_path))
        folder.delete(folder.slides[place])
    assert [*states[1:], on_disk(tmp_path)] == ["AbcBdeCf", "AbcBde", "AbcBe", "Abc"]
    assert len(lessons_in(tmp_path / DELETED)) == 4
    for state in reversed(states):
        folder.undo_delete()
        assert on_disk(tmp_path) == state
    assert not (tmp_path / DELETED).exists()


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ('a/b\\ c: "d"? <e>|*.', "01-a-b-c-d-e.json"),
        ("CON", "01-con.json"),
        ("../..", "01-slide.json"),
        ("Why can’t $\\gamma$ grow\n\0", "01-why-cant-grow.json"),
        ("Größe 感知机", "01-grösse-感知机.json"),
        ("x" * 999, f"01-{'x' * 40}.json"),
    ],
)
def test_any_title_gives_a_name_that_windows_takes(tmp_path, title, name):
    SlideFolder(tmp_path).insert(0, Lesson(title=title))
    assert os.listdir(tmp_path) == [name]


def test_other_files_are_never_touched_and_unreadable_lessons_never_written(tmp_path):
    others = {"02-same.json": "[1]", "01-same-2.json": "{", "notes.txt": "mine"}
    unreadable = {"5 newer.json": NEWER, "6 cut.json": NEWER[:40]}
    for name, text in (others | unreadable).items():
        (tmp_path / name).write_text(text)
    write_lesson(Lesson(title="Same", chapter="A"), tmp_path / "1.json")
    before = sorted(os.listdir(tmp_path))
    folder = SlideFolder(tmp_path)
    first, newer, cut = folder.slides
    assert sorted(os.listdir(tmp_path)) == before
    assert ("newer version" in newer.fault, "damaged" in cut.fault) == (True, True)
    assert not any([newer.save(Lesson()), cut.save(Lesson())])
    folder.insert(0, Lesson(title="Same"))
    folder.move(cut, 2)
    folder.delete(first)
    folder.undo_delete()
    folder.move(newer, 0)
    assert {name: (tmp_path / name).read_text() for name in others} == others
    assert [newer.path.read_text(), cut.path.read_text()] == list(unreadable.values())
    assert [newer.path.name, cut.path.name] == ["01-newer.json", "04-cut.json"]


def test_what_another_program_wrote_is_kept(tmp_path):
    folder = course(tmp_path, "A.")
    write_lesson(Lesson(caption="z"), folder.slides[1].path)
    assert not folder.slides[1].save(Lesson())
    folder.delete(folder.slides[0])
    assert on_disk(tmp_path) == "Az"


class Killed(BaseException):
    pass


@pytest.mark.parametrize("error", [Killed, PermissionError])
@pytest.mark.parametrize(
    ("change", "moved"),
    [
        (lambda folder: folder.move(folder.slides[0], 4), "a"),
        (lambda folder: folder.move(folder.slides[3], 0), "d"),
        (lambda folder: folder.move(folder.slides[5], 1), "f"),
        (lambda folder: folder.insert(1, Lesson(title="Same")), ""),
        (lambda folder: (folder.delete(folder.slides[0]), folder.undo_delete()), "a"),
    ],
)
def test_a_stop_at_any_file_operation_loses_no_slide(tmp_path, monkeypatch, change, moved, error):
    def failing(operation):
        def operate(*arguments):
            if next(operations) >= allowed:
                raise error
            return operation(*arguments)

        return operate

    for allowed in count():
        folder, operations, finished = course(tmp_path / str(allowed)), count(), False
        with monkeypatch.context() as patch:
            for name in ("rename", "replace"):
                patch.setattr(Path, name, failing(getattr(Path, name)))
            try:
                change(folder)
                finished = True
            except (Killed, InputError):
                pass
        found = on_disk(folder.path)
        deleted = [read_lesson(path).caption for path in folder.path.glob(f"{DELETED}/*.json")]
        captions = re.findall("[a-z]", found)
        assert sorted(captions + deleted) == list("abcdef")
        assert [c for c in captions if c != moved] == [c for c in "abcdef" if c != moved]
        assert set("ABC") <= set(found)
        if finished:
            break
    assert allowed > 3


def test_a_real_kill_in_the_middle_of_reordering_loses_no_slide(tmp_path):
    course(tmp_path, "A...B...")
    program = """if True:
        import sys
        from pathlib import Path
        from perceptron_gui.files.lessons.slides import SlideFolder
        folder, rename = SlideFolder(Path(sys.argv[1])), Path.rename
        def rename_and_wait(old, new):
            rename(old, new)
            print(flush=True)
            input()
        Path.rename = rename_and_wait
        folder.move(folder.slides[0], 7)
    """
    command = [sys.executable, "-c", program, str(tmp_path)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        child.stdin.write(b"\n\n")
        child.stdin.flush()
        assert all(child.stdout.readline() for _ in range(3))
        child.kill()
    assert sorted(on_disk(tmp_path)) == sorted("AbcdBefgha")
    assert on_disk(tmp_path).replace("a", "") == "AbcdBefgh"
