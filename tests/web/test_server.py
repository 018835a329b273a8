import signal
import socket
import sys
from types import SimpleNamespace
from urllib.parse import urlsplit

import httpx2
import pytest

from ledger.web import network
from tests.web import serving


@pytest.fixture
def server(path):
    with serving.served(path) as running:
        yield running


@pytest.mark.skipif(sys.platform == "win32", reason="a process cannot be sent Ctrl-C there")
def test_it_prints_two_addresses_that_work_and_ctrl_c_stops_it_with_pages_open(server, path):
    address = urlsplit(server.gm)
    assert address.hostname == "127.0.0.1"
    with httpx2.Client(trust_env=False, timeout=serving.PATIENCE) as client:
        assert client.get(server.gm).status_code == 200
        assert client.get(server.players).status_code == 200
        assert client.get(server.gm.partition("?")[0]).status_code == 403
        with socket.create_connection((address.hostname, address.port)) as half_sent:
            half_sent.sendall(b"GET /players HTTP/1.1\r\n")
            server.process.send_signal(signal.SIGINT)
            assert server.process.wait(serving.PATIENCE) == 0
    assert server.process.stderr.read() == ""
    assert not path.exists()


@pytest.mark.skipif(sys.platform == "win32", reason="a process cannot be sent Ctrl-C there")
def test_ctrl_c_stops_it_quietly_in_the_middle_of_a_simulation(cellar, server):
    with httpx2.Client(trust_env=False, timeout=serving.PATIENCE) as client:
        job = client.post(server.route("simulation"), json={"runs": 1_000_000}).json()
        while job["running"] and job["done"] < 20:
            job = client.get(f"{server.route('simulation')}&id={job['id']}").json()
    server.process.send_signal(signal.SIGINT)
    assert (job["running"], server.process.wait(serving.PATIENCE), server.process.stderr.read()) == (True, 0, "")


def test_a_port_in_use_gets_a_clear_message(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = run("serve", "--port", port)
    assert result.exit_code == 1
    assert f"Port {port} is already in use" in result.stderr


@pytest.mark.parametrize("host", ["two..dots", "x" * 70])
def test_a_host_that_is_no_name_gets_a_clear_message(run, host):
    result = run("serve", "--host", host, "--port", 0)
    assert result.exit_code == 1
    assert "is not an address of this computer" in result.stderr


def test_a_file_that_is_no_ledger_is_refused_before_it_listens(run, tmp_path):
    (tmp_path / "notes.txt").write_text("Buy more dice, and a bag to keep them in.")
    result = run("-f", "notes.txt", "serve", "--port", 0)
    assert (result.exit_code, result.stdout) == (1, "")


@pytest.mark.parametrize(
    ("bound", "own", "printed"),
    [
        ("0.0.0.0", ["127.0.0.1", "172.17.0.1", "192.168.1.5"], "http://192.168.1.5:8420"),
        ("::", ["169.254.3.3", "10.0.0.7"], "http://10.0.0.7:8420"),
        ("0.0.0.0", ["127.0.0.1"], "http://127.0.0.1:8420"),
        ("::1", [], "http://[::1]:8420"),
    ],
)
def test_the_printed_address_is_one_that_a_phone_can_use(monkeypatch, bound, own, printed):
    monkeypatch.setattr(network, "_own_addresses", lambda: own)
    assert network.origin(SimpleNamespace(getsockname=lambda: (bound, 8420))) == printed


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere it asks the resolver")
def test_the_computers_own_addresses_come_from_its_interfaces():
    assert "127.0.0.1" in network._own_addresses()
