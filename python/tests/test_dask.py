import gzip
import json
import os
import signal

import pytest
from distributed import Client, LocalCluster

import gridwalk
import gridwalk.dask


@pytest.fixture(scope="module")
def client():
    cluster = LocalCluster(
        n_workers=2, threads_per_worker=1, processes=True, host="127.0.0.1", dashboard_address=None
    )
    with cluster, Client(cluster) as client:
        yield client


def text_of(listing):
    return "".join(gzip.decompress(file.read_bytes()).decode() for file in listing.files)


def stamps(folder):
    return {file.name: (file.stat().st_ino, file.stat().st_mtime_ns) for file in folder.iterdir()}


def test_a_count_is_the_sum_of_its_parts(client, tmp_path):
    assert gridwalk.dask.count(client, 6, closed=True, undirected=True, parts=5) == 9862
    assert gridwalk.dask.count(client, (5, 6), tmp_path, parts=4) == 37568
    before = stamps(tmp_path)
    assert gridwalk.dask.count(client, "5x6", tmp_path, parts=4) == 37568
    assert stamps(tmp_path) == before


def test_a_filter_may_take_tours_or_batches(client, tmp_path):
    expected = [tour.text("json") for tour in gridwalk.tours(5) if tour.board[2, 2] == 1]
    one = gridwalk.dask.tours(client, 5, tmp_path / "one", keep=lambda tour: tour.board[2, 2] == 1, parts=6)
    many = gridwalk.dask.tours(client, 5, tmp_path / "many", keep=lambda b: b[:, 2, 2] == 1, batched=True)
    for listing in (one, many):
        assert (listing.scanned, listing.kept, text_of(listing)) == (1728, 64, "".join(expected))


def test_a_rerun_does_only_what_is_missing(client, tmp_path):
    first = gridwalk.dask.tours(client, 5, tmp_path, parts=5, format="plain")
    whole = text_of(first)
    (tmp_path / "part-0000002.json").unlink()
    first.files[3].write_bytes(b"cut short")
    before = stamps(tmp_path)
    again = gridwalk.dask.tours(client, 5, tmp_path, parts=5, format="plain")
    assert again == first and text_of(again) == whole == "".join(tour.text() for tour in gridwalk.tours(5))
    redone = {name[:12] for name, stamp in stamps(tmp_path).items() if before.get(name) != stamp}
    assert redone == {"part-0000002", "part-0000004"}


@pytest.mark.skipif(os.name != "posix", reason="sends a signal")
def test_a_killed_worker_loses_and_doubles_nothing(client, tmp_path):
    tours = list(gridwalk.tours((5, 6)))
    fatal, marker = tours[20_000].path, str(tmp_path / "killed")

    def keep(tour):
        if tour.path == fatal and not os.path.exists(marker):
            os.mkdir(marker)
            os.kill(os.getpid(), signal.SIGKILL)
        return True

    listing = gridwalk.dask.tours(client, (5, 6), tmp_path / "out", keep=keep, parts=3, format="chess")
    assert os.path.exists(marker)
    assert listing.scanned == listing.kept == 37568
    assert text_of(listing) == "".join(tour.text("chess") for tour in tours)
    assert len(list((tmp_path / "out").iterdir())) == 1 + 2 * 3


def test_another_jobs_folder_is_refused(client, tmp_path):
    def at_least(step):
        return lambda tour: tour.board[0, 0] >= step

    job = {"board": (3, 4), "folder": tmp_path, "parts": 2, "keep": at_least(2)}
    first = gridwalk.dask.tours(client, **job)
    assert gridwalk.dask.tours(client, **{**job, "keep": at_least(2)}) == first
    changes = [
        {"board": 5},
        {"parts": 3},
        {"closed": True},
        {"format": "csv"},
        {"keep": at_least(3)},
        {"keep": None},
    ]
    for change in changes:
        with pytest.raises(ValueError, match="different job"):
            gridwalk.dask.tours(client, **{**job, **change})
    with pytest.raises(ValueError, match="its task"):
        gridwalk.dask.count(client, (3, 4), tmp_path, parts=2)
    manifest = tmp_path / "job.json"
    manifest.write_text(json.dumps({**json.loads(manifest.read_text()), "release": "0.0.1"}))
    with pytest.raises(ValueError, match="its release"):
        gridwalk.dask.tours(client, **job)
    manifest.unlink()
    with pytest.raises(ValueError, match="not empty"):
        gridwalk.dask.tours(client, **job)


def test_a_failing_filter_records_nothing(client, tmp_path):
    with pytest.raises(ZeroDivisionError):
        gridwalk.dask.tours(client, (3, 4), tmp_path, keep=lambda tour: 1 / 0, parts=1, retries=0)
    assert [file.name for file in tmp_path.iterdir()] == ["job.json"]
