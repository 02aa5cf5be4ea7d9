import os
import signal
from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import pytest
from distributed import Client, LocalCluster, WorkerPlugin
from gridcover import InputError, InputWarning, Stopped, _core, tiles

TROMINOES_15 = 458324092996867592192


class Recording(Executor):
    """Runs each task at once, and keeps the shards' numbers. It fails from the task `last` on."""

    def __init__(self, last=None):
        self.pool = ThreadPoolExecutor(1)
        self.shards = []
        self.last = last

    def submit(self, function, shard):
        self.shards.append(shard)
        return self.pool.submit(os.stat, "") if shard == self.last else self.pool.submit(function, shard)


@pytest.fixture
def client():
    cluster = LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None)
    with cluster, Client(cluster) as client:
        yield client


def test_shards_give_the_whole_count(examples):
    assert tiles.count("15x15", shards=3).count == TROMINOES_15
    with ThreadPoolExecutor(2) as threads:
        assert (
            tiles.count("6x10", pieces="pentominoes:1", up_to_symmetry=True, shards=5, executor=threads).count == 2339
        )
    with ProcessPoolExecutor(2, get_context("spawn")) as processes:
        board = examples / "board.txt"
        assert tiles.count(board, mod=97, shards=4, executor=processes).count == tiles.count(board).count % 97


def test_a_second_run_does_only_the_rest(tmp_path, command_json):
    with pytest.raises(FileNotFoundError):
        tiles.count("15x15", shards=4, executor=Recording(last=4), checkpoint=tmp_path)
    rest = Recording()
    # The same board, given another way.
    assert tiles.count(["." * 15] * 15, shards=4, executor=rest, checkpoint=tmp_path).count == TROMINOES_15
    assert rest.shards == [4]
    assert command_json("tiles", "combine", *tmp_path.iterdir())["count"] == str(TROMINOES_15)


def test_counts_share_a_folder_and_never_take_each_others_records(tmp_path):
    assert tiles.count("6x6", shards=2, checkpoint=tmp_path).count == 162
    own = sorted(tmp_path.iterdir())
    assert tiles.count("6x6", pieces="domino", shards=2, checkpoint=tmp_path).count == 6728
    assert tiles.count("6x6", mod=100, shards=2, checkpoint=tmp_path / "more").count == 62
    for path, other in zip(own, sorted(set(tmp_path.glob("*.json")) - set(own)), strict=True):
        path.write_bytes(other.read_bytes())
    with pytest.warns(InputWarning, match="done again"):
        assert tiles.count("6x6", shards=2, checkpoint=tmp_path).count == 162


@pytest.mark.parametrize("damage", [lambda record: record[:40], lambda record: record.replace(b'"bits":', b'"bits":1')])
def test_a_damaged_record_is_done_again(tmp_path, damage):
    tiles.count("9x9", shards=3, checkpoint=tmp_path)
    damaged = sorted(tmp_path.iterdir())[1]
    damaged.write_bytes(damage(damaged.read_bytes()))
    again = Recording()
    with pytest.warns(InputWarning, match="done again"):
        assert tiles.count("9x9", shards=3, executor=again, checkpoint=tmp_path).count == 1193600
    assert again.shards == [2]


@pytest.mark.parametrize(
    "keywords",
    [{"board": "..\n.?"}, {"by": "L3"}, {"shards": 0}, {"shards": None}, {"shard": (1, 2)}],
)
def test_bad_input_is_refused_before_any_shard_is_sent(keywords):
    executor = Recording()
    with pytest.raises(InputError):
        tiles.count(**{"board": "6x6", "shards": 2, **keywords}, executor=executor)
    assert executor.shards == []


def test_a_stop_ends_the_shards_on_other_threads():
    def stop(_):
        raise StopIteration

    # Leaving the block waits for the shards, which would take years.
    with ThreadPoolExecutor(2) as threads, pytest.raises(Stopped):
        tiles.count("5x5x4", pieces="pentacubes:0-1", shards=8, executor=threads, progress=stop, memory_limit="1G")


def test_dask_counts_and_passes_errors_back(client):
    assert tiles.count("15x15", shards=6, executor=client.get_executor()).count == TROMINOES_15
    assert client.submit(tiles.find, "2x3").result() == tiles.find("2x3")
    with pytest.raises(Stopped):
        tiles.count("30x30", shards=2, executor=client.get_executor(), memory_limit="20M")
    with pytest.raises(InputError, match="get_executor"):
        tiles.count("6x6", shards=2, executor=client)


def test_a_shard_keeps_within_its_dask_workers_memory():
    options = {"threads_per_worker": 16, "memory_limit": "1GB", "host": "127.0.0.1", "dashboard_address": None}
    with (
        LocalCluster(n_workers=1, **options) as cluster,
        Client(cluster) as small,
        pytest.raises(Stopped, match="memory"),
    ):
        tiles.count("30x30", shards=2, executor=small.get_executor(), time_limit=60)


def test_dask_outlives_a_worker_that_is_ended_in_mid_run(client, tmp_path):
    mark = tmp_path / "ended"

    class EndOnce(WorkerPlugin):
        def transition(self, key, start, finish, **_):
            if finish == "executing" and any((tmp_path / "records").glob("*.json")):
                try:
                    mark.touch(exist_ok=False)
                except FileExistsError:
                    return
                os.kill(os.getpid(), signal.SIGTERM if os.name == "nt" else signal.SIGKILL)

    client.register_plugin(EndOnce())
    answer = tiles.count(
        "3x4x5", pieces="pentominoes:1", shards=24, executor=client.get_executor(), checkpoint=tmp_path / "records"
    )
    assert answer.count == 8 * 3940 and mark.exists()


def test_a_stop_cancels_the_shard_in_hand(monkeypatch):
    jobs = []
    ask = _core.ask
    monkeypatch.setattr(_core, "ask", lambda *question: jobs.append(ask(*question)) or jobs[-1])
    with pytest.raises(ZeroDivisionError):
        tiles.count("5x5x4", pieces="pentacubes:0-1", shards=2, progress=lambda _: jobs and 1 / 0, memory_limit="1G")
    with pytest.raises(Stopped, match="interrupted"):
        jobs[0].wait(600)


def test_a_burr_comes_apart_alike_in_shards_and_has_a_model(tmp_path):
    burr = Path(__file__).parents[2] / "examples/burr.xmpuzzle"
    whole = tiles.disassemble(burr, model=tmp_path / "burr.stl", cell="8mm")
    assert (whole.assemblies, whole.solutions, whole.level) == (20, 1, [6])
    assert (tmp_path / "burr.stl").stat().st_size % 50 == 34
    shared = tiles.disassemble(burr, shards=3, checkpoint=tmp_path / "shards")
    assert (shared.assemblies, shared.level, shared.moves) == (20, [6], whole.moves)


def test_a_sequence_is_sharded_term_by_term_and_resumed(tmp_path):
    question = {"pieces": "rectangles", "sizes": range(1, 5), "shards": 2, "checkpoint": tmp_path}
    first = Recording()
    terms = tiles.count("NxN", **question, executor=first)
    assert first.shards == []
    assert (next(terms).count, next(terms).count, first.shards) == (1, 8, [1, 2, 1, 2])
    again = Recording()
    counts = {term.n: term.count for term in tiles.count("NxN", **question, executor=again)}
    assert (counts, again.shards) == ({1: 1, 2: 8, 3: 322, 4: 70878}, [1, 2, 1, 2])
