import _thread
import itertools
import math
import pickle
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from gridcover import Stopped, cameras, tiles


def test_ctrl_c_from_another_thread_interrupts_an_endless_count():
    # The other thread could not run at all if the GIL were held.
    threading.Timer(0.2, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        tiles.count("5x5x4", pieces="pentacubes:0-1", memory_limit="1G")


def test_progress_has_the_figures_and_can_keep_the_best(long_quote):
    heard = []

    def listen(progress):
        heard.append((progress, threading.current_thread()))
        if progress.bound:
            raise StopIteration

    answer = cameras.place(**long_quote, time_limit=600, progress=listen)
    progress, thread = next(pair for pair in heard if pair[0].bound)
    assert thread is threading.current_thread()
    assert answer.status == "feasible" and progress.bound <= answer.blind <= progress.best
    assert progress.elapsed + progress.time_left == pytest.approx(600)


def test_an_error_in_the_callback_comes_through(long_quote):
    with pytest.raises(ZeroDivisionError):
        cameras.place(**long_quote, time_limit=math.inf, progress=lambda _: 1 / 0)


def test_a_list_is_lazy_and_complete():
    assert len({tiling.to_json() for tiling in itertools.islice(tiles.list("30x30"), 500)}) == 500
    assert len(set(tiles.list("6x6"))) == tiles.count("6x6").count == 162


def test_a_sequence_is_lazy():
    terms = tiles.count("NxN", sizes=range(201), pieces="domino")
    assert [term.count for term in itertools.islice(terms, 5)] == [1, 0, 2, 0, 36]


def test_a_stream_that_is_cut_short_never_seems_complete():
    stream = tiles.list("30x30", time_limit=0.3)
    with pytest.raises(Stopped):
        for _ in stream:
            pass
    with pytest.raises(RuntimeError, match="cut short"):
        next(stream)
    assert stream.status == "stopped"


def test_an_infeasible_stream_is_empty_and_says_why():
    stream = pickle.loads(pickle.dumps(tiles.sample("3x3", pieces="domino")))
    assert (stream.status, list(stream)) == ("infeasible", []) and stream.reason


def test_samples_follow_the_seed_and_end_with_their_sheet(tmp_path):
    first = list(tiles.sample("6x6", samples=4, seed=1, image=tmp_path / "sheet.svg"))
    assert first == list(tiles.sample("6x6", samples=4, seed=1)) != list(tiles.sample("6x6", samples=4, seed=2))
    assert "4 tilings" in (tmp_path / "sheet.svg").read_text(encoding="utf-8")


def test_progress_is_heard_from_a_quick_stream_and_can_end_it():
    def stop(_):
        raise StopIteration

    with pytest.raises(Stopped):
        for _ in tiles.list("30x30", progress=stop):
            pass


def test_threads_share_a_stream():
    stream = tiles.list("6x9")
    with ThreadPoolExecutor(3) as threads:
        shares = list(threads.map(lambda _: list(stream), range(3)))
    assert len({tiling for share in shares for tiling in share}) == tiles.count("6x9").count


def test_a_stream_does_not_pass_for_its_answers(tmp_path):
    stream = tiles.count("2x1..4")
    for misuse in (pickle.dumps, lambda stream: stream.save(tmp_path / "a.json"), lambda stream: stream.count):
        with pytest.raises((TypeError, AttributeError), match="iterate"):
            misuse(stream)
