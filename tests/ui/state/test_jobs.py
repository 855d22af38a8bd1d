import threading

import pytest
from PySide6.QtCore import QObject

from perceptron_gui.ui.state.jobs import Jobs


class Gate:
    """Work that keeps reporting its progress until it is let through."""

    def __init__(self, result):
        self.result, self.finished, self.opened = result, False, threading.Event()

    def __call__(self, progress):
        while not self.opened.wait(0.001):
            progress(0.5)
        progress(1.0)
        self.finished = True
        return self.result


@pytest.fixture
def jobs(qapp):
    parent = QObject()
    jobs = Jobs(parent)
    yield jobs
    jobs.close()
    qapp.processEvents()


@pytest.fixture
def settle(qtbot, jobs):
    return lambda: qtbot.waitUntil(lambda: not jobs.channels, timeout=60_000)


def test_work_runs_off_the_ui_thread_and_is_delivered_on_it(jobs, settle):
    seen = []
    jobs.start(
        "a",
        lambda _: threading.current_thread(),
        lambda worker: seen.extend([worker, threading.current_thread()]),
    )
    assert (seen, jobs.busy("a")) == ([], True)
    settle()
    assert [thread is threading.main_thread() for thread in seen] == [False, True]
    assert not jobs.busy("a")


@pytest.mark.parametrize(("cancel_running", "delivered"), [(True, [3]), (False, [1, 3])])
def test_only_the_newest_job_of_a_channel_waits(jobs, settle, cancel_running, delivered):
    gates, results = [Gate(1), Gate(2), Gate(3)], []
    for gate in gates:
        jobs.start("a", gate, results.append, cancel_running=cancel_running)
    for gate in gates:
        gate.opened.set()
    settle()
    assert results == delivered
    assert [gate.result for gate in gates if gate.finished] == delivered


def test_a_delayed_job_gives_way_to_a_newer_one_and_can_be_hurried(jobs, settle, qapp):
    results = []
    jobs.start("a", lambda _: 1, results.append, delay_ms=1)
    jobs.start("a", lambda _: 2, results.append, delay_ms=3_600_000)
    qapp.processEvents()
    assert (results, jobs.busy("a"), jobs.channels) == ([], True, ["a"])
    jobs.start_now("a")
    settle()
    assert results == [2]


def test_channels_do_not_wait_for_each_other(jobs, qtbot):
    results = []
    jobs.start("slow", Gate("slow"), results.append)
    jobs.start("quick", lambda _: "quick", results.append)
    qtbot.waitUntil(lambda: results == ["quick"], timeout=60_000)
    assert jobs.channels == ["slow"]


def test_a_cancel_drops_a_result_that_is_already_on_its_way(jobs, settle):
    results = []
    jobs.start("a", lambda _: 1, results.append)
    jobs.stop("a")
    assert not jobs.busy("a")
    settle()
    assert results == []


def test_progress_is_watched_and_no_except_clause_swallows_a_cancel(jobs, settle, qtbot):
    shares, swallowed = [], []

    def careless(progress):
        try:
            Gate(1)(progress)
        except Exception as error:
            swallowed.append(error)

    jobs.start("a", careless, print, shares.append)
    qtbot.waitUntil(lambda: 0.5 in shares, timeout=60_000)
    jobs.cancel("a")
    shares.clear()
    settle()
    assert (shares, swallowed) == ([], [])


def test_a_failure_is_signalled_and_the_channel_goes_on(jobs, settle):
    errors, results, ended = [], [], []
    jobs.failed.connect(errors.append)
    jobs.ended.connect(ended.append)
    jobs.start("a", lambda _: 1 / 0, results.append)
    jobs.start("a", lambda _: 2, results.append, cancel_running=False)
    settle()
    assert ([type(error) for error in errors], results) == ([ZeroDivisionError], [2])
    assert ended == ["a", "a"]


def test_closing_finishes_what_must_finish_even_if_it_has_not_begun(jobs, settle):
    running, queued, endless, late, results = Gate(1), Gate(2), Gate(3), Gate(4), []
    jobs.start("a", running, results.append, must_finish=True)
    jobs.start("a", queued, results.append, must_finish=True, cancel_running=False)
    jobs.start("b", endless, results.append)
    queued.opened.set()
    late.opened.set()
    opener = threading.Timer(0.05, running.opened.set)
    opener.start()
    jobs.close()
    opener.join()
    assert (running.finished, queued.finished, endless.finished) == (True, True, False)
    jobs.start("c", late, results.append)
    settle()
    assert (results, late.finished) == ([], False)


def test_a_thread_that_cannot_start_leaves_its_channel_free(jobs, settle, monkeypatch):
    def refuse(_):
        raise RuntimeError("can't start new thread")

    errors, results = [], []
    jobs.failed.connect(errors.append)
    with monkeypatch.context() as patch:
        patch.setattr(threading.Thread, "start", refuse)
        jobs.start("a", lambda _: 1, results.append)
    jobs.start("a", lambda _: 2, results.append)
    settle()
    assert ([type(error) for error in errors], results) == ([MemoryError], [2])
