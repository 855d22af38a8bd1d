import errno
import os
import stat
import sys

import pytest

from perceptron_gui.files import disk
from perceptron_gui.files.disk import draft_folder, read_bytes, replacing
from perceptron_gui.learning.errors import InputError

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions and links")


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "work.csv"
    path.write_bytes(b"old")
    return path


def save(path, failure=None):
    with replacing(path) as file:
        file.write(b"new")
        if failure:
            raise failure


def is_untouched(old):
    return old.read_bytes() == b"old" and list(old.parent.iterdir()) == [old]


def test_the_file_changes_only_at_the_end_and_can_be_sought(old):
    with replacing(old) as file:
        file.write(b"few")
        file.seek(0)
        file.write(b"n")
        assert old.read_bytes() == b"old"
    assert old.read_bytes() == b"new"
    assert list(old.parent.iterdir()) == [old]


def test_a_writer_may_close_the_file(old):
    with replacing(old) as file, file:
        file.write(b"new")
    assert old.read_bytes() == b"new"


def test_a_cancel_passes_through_and_leaves_nothing(old):
    with pytest.raises(KeyboardInterrupt):
        save(old, KeyboardInterrupt())
    assert is_untouched(old)


def test_a_full_disk_is_named_and_the_old_file_stays_whole(old):
    with pytest.raises(InputError, match=r"work\.csv: no space left"):
        save(old, OSError(errno.ENOSPC, "No space left on device"))
    assert is_untouched(old)


def test_a_read_only_file_is_not_replaced(old):
    old.chmod(0o444)
    with pytest.raises(InputError, match="read-only"):
        save(old)
    assert is_untouched(old)


@posix_only
def test_links_and_permissions_are_kept(old):
    old.chmod(0o640)
    link = old.with_name("link")
    link.symlink_to(old)
    save(link)
    assert link.is_symlink()
    assert (old.read_bytes(), stat.S_IMODE(old.stat().st_mode)) == (b"new", 0o640)


@posix_only
def test_a_draft_folder_has_the_permissions_of_any_new_folder(tmp_path):
    """On Windows, the files that are made in it inherit them."""
    ordinary = tmp_path / "ordinary"
    ordinary.mkdir()
    with draft_folder(tmp_path) as draft:
        assert draft.stat().st_mode == ordinary.stat().st_mode
        save(draft / "left.csv")
    assert list(tmp_path.iterdir()) == [ordinary]


@pytest.mark.parametrize("action", [save, read_bytes])
@pytest.mark.parametrize(
    ("name", "cause"),
    [("", "it is a folder"), ("a/b", "does not exist"), ("\0", "not a file name")],
)
def test_a_bad_path_is_explained(tmp_path, action, name, cause):
    with pytest.raises(InputError, match=cause):
        action(tmp_path / name)


def test_reading_stops_at_the_size_limit(old, monkeypatch):
    monkeypatch.setattr(disk, "MAX_FILE_BYTES", 3)
    assert read_bytes(old) == b"old"
    monkeypatch.setattr(disk, "MAX_FILE_BYTES", 2)
    with pytest.raises(InputError, match="the limit"):
        read_bytes(old)


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows holds an open file")
def test_a_file_that_another_program_holds_is_said_to_be_open(tmp_path):
    path = tmp_path / "held.csv"
    path.write_bytes(b"old")
    with path.open("rb"), pytest.raises(InputError, match="Close it there"), replacing(path) as new:
        new.write(b"new")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]
