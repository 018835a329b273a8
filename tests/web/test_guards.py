import json
import re

import pytest

from ledger.base import limits
from ledger.web.guards import MOST_BYTES, Access

GM_ROUTES = [
    "/gm",
    "/gm/",
    "/gm/table",
    "/gm/rulesets",
    "/gm/share",
    "/gm/proposals",
    "/gm/seat",
    "/gm/decline",
    "/gm/step",
    "/gm/recap",
    "/%67m/table",
]
GM_ROUTES += [
    f"/gm/{each}" for each in ("recap/file", "history", "creature", "form", "bestiary", "house", "simulation")
]
JSON = {"content-type": "application/json"}

pytestmark = pytest.mark.usefixtures("bridge")


@pytest.mark.parametrize("query", ["", "?secret=", "?secret=open", "?secret=%C3%A9%FF"])
def test_nothing_of_the_gms_opens_without_the_secret(site, terminal, query):
    assert {site.client.get(route + query).status_code for route in GM_ROUTES} == {403}
    sent = site.client.post(f"/gm/line{query}", json={"line": "undo", "head": site.table()["head"]})
    assert sent.status_code == 403
    assert terminal()["round"] == 1


def test_the_players_routes_only_read(site):
    for route in ("/", "/players", "/players/table", "/players/recap"):
        assert site.client.get(route).status_code == 200
        assert site.client.post(route, json={"line": "undo", "head": "1.4"}).status_code == 405


def test_the_gms_page_is_not_among_the_static_files(site):
    static = re.search(r"/static/\w+", site.client.get("/players").text)[0]
    assert site.client.get(f"{static}/gm.js").headers["content-type"].startswith("text/javascript")
    assert site.client.get(f"{static}/gm.html").status_code == 404
    assert site.client.get(f"{static}/%2e%2e/app.py").status_code == 404


@pytest.mark.parametrize("headers", [{"host": "rebound.example:8420"}, {"origin": "http://other.example"}])
def test_another_site_can_neither_read_nor_write_even_with_the_secret(site, terminal, headers):
    for route in ("/players", "/players/table", f"/gm/table?secret={site.SECRET}"):
        assert site.client.get(route, headers=headers).status_code == 403
    assert site.post(json={"line": "undo", "head": site.table()["head"]}, headers=headers).status_code == 403
    assert terminal()["round"] == 1


@pytest.mark.parametrize(
    ("origin", "status"),
    [("http://127.0.0.1:8420", 200), ("http://127.0.0.1:8421", 403), ("https://127.0.0.1:8420", 403), ("null", 403)],
)
def test_the_origin_must_be_this_very_server(site, origin, status):
    assert site.post(json={"line": "show", "head": ""}, headers={"origin": origin}).status_code == status


@pytest.mark.parametrize(
    ("host", "on_loopback", "on_a_network"),
    [
        ("localhost:8420", True, True),
        ("127.0.0.1", True, True),
        ("[::1]:8420", True, True),
        ("den.local:8420", True, True),
        ("192.168.1.5:8420", False, True),
        ("localhost.other.example", False, False),
        ("127.0.0.1.other.example", False, False),
        ("localhost:80@other.example", False, False),
        ("", False, False),
    ],
)
def test_a_host_is_an_address_or_one_of_the_servers_own_names(host, on_loopback, on_a_network):
    assert Access("s", ("Den.local",), local=True).is_own(host) == on_loopback
    assert Access("s", ("Den.local",), local=False).is_own(host) == on_a_network


def test_every_answer_carries_a_strict_policy(site):
    for route in ("/players", "/players/table", "/seat", "/gm", "/nowhere"):
        headers = site.client.get(route).headers
        assert "default-src 'none'" in headers["content-security-policy"]
        assert "frame-ancestors 'none'" in headers["content-security-policy"]
        assert "unsafe" not in headers["content-security-policy"]
        assert headers["x-content-type-options"] == "nosniff"


def test_a_line_from_the_browser_reads_no_file(site, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("house.toml", "house"):
        (tmp_path / name).write_text('base = "holds"')
    for rules in ("house.toml", "house", tmp_path / "house.toml"):
        assert not site.send(f'encounter Next rules="{rules}"')["ok"]
    assert len(site.table()["encounters"]) == 1


def test_an_uploads_name_is_never_opened(site, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "house.toml").write_text('base = "holds"')
    (tmp_path / "rats.csv").write_text("name,hp\nRat,1\n")
    for route, name in (("house", "house.toml"), ("bestiary", "rats.csv")):
        assert {site.upload(route, {each: b""}).status_code for each in (name, str(tmp_path / name))} == {409}
    assert "bestiary" not in site.get("known", what="creatures", text="rat").text


def test_a_request_is_limited_in_size_with_or_without_a_length(site):
    assert site.post(content=b" " * (MOST_BYTES + 1), headers=JSON).status_code == 413
    assert site.post(content=iter([b" " * MOST_BYTES] * 2), headers=JSON).status_code == 413


def test_the_longest_line_fits_however_it_is_escaped(site):
    line = 'note "' + "🐙" * (limits.LINE_LENGTH - 7) + '"'
    assert site.post(content=json.dumps({"line": line, "head": site.table()["head"]}), headers=JSON).json()["ok"]


@pytest.mark.parametrize(
    "body", [b"", b"\xff", b"[]", b"[" * 50_000, b'{"line": "undo"}', b'{"line": "undo", "head": null}'], ids=range(6)
)
def test_a_write_without_a_line_and_a_head_is_turned_away(site, terminal, body):
    assert site.post(content=body, headers=JSON).status_code == 400
    assert terminal()["round"] == 1


def test_a_plain_form_cannot_send_a_line(site):
    assert (
        site.post(content='{"line": "undo", "head": "1.4"}', headers={"content-type": "text/plain"}).status_code == 415
    )


def test_half_a_character_is_refused_in_words(site):
    answer = site.post(content=rb'{"line": "note \ud800", "head": "1.4"}', headers=JSON).json()
    assert "not text" in answer["text"]
