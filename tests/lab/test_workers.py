"""The result is the same in one process, in many and on a cluster, and whenever it is stopped."""

import json
import os
import signal
import socket
import subprocess
import sys
import threading
import time

import psutil
import pytest
from loky.backend.process import LokyProcess

from ledger import Refusal, simulate
from ledger.lab import cluster, workers
from ledger.lab.simulation import Question, planned, report, simulated
from tests.lab.fights import MELEE, SUDDEN_DEATH, fight, text
from tests.scale import either

ASKED = {
    "runs": 24,
    "rounds": either(3, 6),
    "tactics": {"ana,ogre": "wrestle", "imp": "brawl"},
    "options": {"tie": "defender"},
}


def local_cluster(**asked):
    from distributed import LocalCluster  # Here, or each of xdist's workers would import it.

    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "scheduler_kwargs": {"dashboard": False}}
    return LocalCluster(threads_per_worker=1, **loopback, **asked)


@pytest.fixture(scope="module")
def alone():
    return simulate(fight(MELEE), workers=1, **ASKED).variants


@pytest.fixture(scope="module")
def dask():
    with local_cluster(n_workers=2) as started:
        yield started


@pytest.fixture
def script(tmp_path):
    (tmp_path / "pit.enc").write_text(text(MELEE.replace("hp=30", "hp=9")), "utf-8")
    return str(tmp_path / "pit.enc")


def test_the_result_does_not_depend_on_the_workers(alone):
    assert simulate(fight(MELEE), workers=2, **ASKED).variants == alone


def test_workers_are_spawned_and_so_inherit_nothing():
    with workers.pool(1) as pool:
        assert pool.submit(eval, "'pytest' in __import__('sys').modules").result() is False


def test_a_script_with_no_main_guard_is_not_run_again_by_the_workers(script, tmp_path):
    program = tmp_path / "mine.py"
    program.write_text(f"import ledger\nprint('once')\nprint(ledger.simulate({script!r}, runs=40, workers=2).runs)")
    done = subprocess.run([sys.executable, program], capture_output=True, text=True)
    assert (done.stdout.split(), done.stderr) == (["once", "40"], "")


def test_a_worker_process_that_dies_is_a_plain_refusal():
    with pytest.raises(Refusal, match="worker process was stopped"), workers.pool(1) as pool:
        list(pool.in_order(os._exit, [1]))


@pytest.mark.parametrize("count", [1, 2])
def test_a_stop_gives_the_first_so_many_runs(count):
    session, stop = fight(SUDDEN_DEATH)._session, threading.Event()
    plan = planned(session, Question(runs=100_000))
    found = simulated(plan, count, progress=lambda done, total: done > 20 and stop.set(), stop=stop)
    assert found.stopped
    assert f"stopped after {found.runs:,} of 100,000 runs" in report.text(found)
    assert report.data(found) == report.data(simulated(planned(session, Question(runs=found.runs)), 1))


def started_with_workers(script):
    command = [sys.executable, "-m", "ledger", "simulate", script, "--runs", "9000000", "--workers", "2", "--json"]
    process = psutil.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, start_new_session=True)
    while len(workers_of(process)) < 2:
        assert process.poll() is None
        time.sleep(0.02)
    return process


def workers_of(process):
    return [each for each in process.children() if "popen_loky" in " ".join(each.cmdline())]


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one group of processes there")
def test_ctrl_c_gives_the_result_so_far_even_while_the_workers_start(script):
    process = started_with_workers(script)
    os.killpg(process.pid, signal.SIGINT)
    out, errors = process.communicate(timeout=60)
    assert (process.returncode, errors) == (0, b"")
    assert 0 < json.loads(out)["runs"] < 9_000_000


@pytest.mark.parametrize("at_work", [False, True])
def test_workers_do_not_outlive_a_parent_that_is_killed(script, at_work):
    process = started_with_workers(script)
    # A worker has a second thread once it has been told what to do.
    while at_work and any(each.num_threads() < 2 for each in workers_of(process)):
        time.sleep(0.02)
    process.kill()
    # They share its pipes, which close only when the last of them has gone.
    out, _ = process.communicate(timeout=60)
    if at_work:  # loky itself complains of a parent that dies before it has told a worker anything.
        assert out == b""


def test_a_cluster_gives_the_same_result_when_a_worker_dies_at_its_work(dask, alone):
    killed = []

    def kill_one(done, total):
        busy = {each.name for each in dask.scheduler.workers.values() if each.processing}
        if done > 10 and busy and not killed:
            killed.append(psutil.Process(dask.workers[busy.pop()].pid))
            killed[0].kill()

    assert simulate(fight(MELEE), scheduler=dask.scheduler_address, progress=kill_one, **ASKED).variants == alone
    assert killed
    dask.wait_for_workers(2, 120)  # It is started again, and the cluster cannot close in the middle of that.


def test_a_worker_with_other_code_is_refused(dask, monkeypatch):
    here = os.getpid()
    monkeypatch.setattr(cluster, "fingerprint", lambda: os.getpid() == here)
    with pytest.raises(Refusal, match="lacks this release"):
        simulate(fight(MELEE), scheduler=dask.scheduler_address)


def test_a_cluster_with_another_version_of_dask_is_refused(dask, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(Refusal, match=r"runs Dask 20.*machine has 1\.0"):
        patch.setattr(cluster, "_our_dask", lambda: "1.0")
        simulate(fight(MELEE), scheduler=dask.scheduler_address)
    # An older scheduler does not even understand the client's first question.
    monkeypatch.setitem(dask.scheduler.handlers, "identity", lambda missing: None)
    with pytest.raises(Refusal, match="runs another version of Dask"):
        simulate(fight(MELEE), scheduler=dask.scheduler_address)


def test_a_scheduler_that_is_not_there_or_has_no_workers_is_named(monkeypatch):
    monkeypatch.setattr(cluster, "PATIENCE", 1)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(Refusal, match="No Dask scheduler answers at"):
            simulate(fight(MELEE), scheduler=f"tcp://127.0.0.1:{deaf.getsockname()[1]}")
    with local_cluster(n_workers=0) as empty, pytest.raises(Refusal, match="has no workers"):
        simulate(fight(MELEE), scheduler=empty.scheduler_address)


def test_a_scheduler_that_goes_away_is_named_with_no_traceback(script):
    with local_cluster(n_workers=1, processes=False, protocol="tcp://") as passing:
        impatient = (
            "import runpy, ledger.lab.cluster as c; c.PATIENCE = 3; runpy.run_module('ledger', run_name='__main__')"
        )
        command = [sys.executable, "-c", impatient, "simulate", script, "--runs", "9000000"]
        process = subprocess.Popen([*command, "--scheduler", passing.scheduler_address], stderr=subprocess.PIPE)
        while not passing.scheduler.tasks:
            assert process.poll() is None
            time.sleep(0.05)
    errors = process.communicate(timeout=60)[1].decode()
    assert (process.returncode, "has gone" in errors, "Traceback" in errors) == (1, True, False), errors


def test_a_scheduler_that_goes_just_as_a_result_is_fetched_is_named_too(dask, monkeypatch, caplog):
    monkeypatch.setitem(dask.scheduler.handlers, "gather", lambda comm, **_: comm.abort())
    with pytest.raises(Refusal, match="has gone"), cluster.cluster(dask.scheduler_address) as pool:
        list(pool.in_order(abs, [1]))
    assert not [each for each in caplog.records if each.name.startswith("tornado")]


def test_without_dask_the_refusal_says_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(Refusal, match=r"pip install .*\[dask\]"):
        simulate(fight(MELEE), scheduler="unused")


@pytest.mark.parametrize("call", [lambda pool: pool.size(), lambda pool: pool.submit(abs, 1)])
def test_a_scheduler_is_named_even_after_the_client_has_given_up_on_it(dask, call):
    with pytest.raises(Refusal, match="has gone"), cluster.cluster(dask.scheduler_address) as pool:
        pool.submit.func.__self__.close()
        call(pool)


def test_ctrl_c_as_a_worker_starts_leaves_none_behind(monkeypatch):
    start, started = LokyProcess.start, []

    def interrupted(process):
        start(process)
        started.append(process)
        signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(LokyProcess, "start", interrupted)
    with pytest.raises(KeyboardInterrupt), workers.pool(1):
        pytest.fail("Ctrl-C was lost")
    assert [process.is_alive() for process in started] == [False]
