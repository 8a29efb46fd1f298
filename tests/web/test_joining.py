"""Links, spoken codes, and the checks on Host and Origin."""

import json
import re
import socket
import subprocess
import sys
from types import SimpleNamespace
from urllib.parse import urlsplit

import aiohttp
import ifaddr
import pytest
import segno

from tests.web.hosting import playing, until
from tests.web.wire import request, token_of
from voice_host.errors import HostError
from voice_host.host.box import run_box
from voice_host.web import passes
from voice_host.web.addresses import network_addresses
from voice_host.web.server import open_port


def code_in(said):
    return re.sub(r"\D", "", said.rpartition("The code is")[2])[:6]


def other_than(code):
    return f"{(int(code) + 1) % 10**6:06}"


def test_the_command_line_serves_the_table_screen_and_logs_its_link(tmp_path, no_models):
    events = tmp_path / "events.jsonl"
    command = [sys.executable, "-c", "from voice_host.cli.main import main; main()", "play", "bomb"]
    command += ["--players", "Ana,Ben", "--typed", "--web", "--port", "0", "--events", events]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
        shown = process.stderr.readline().decode()
        logged = until(lambda: [line for line in events.read_text().splitlines() if '"web"' in line])
        url = json.loads(logged[0])["url"]
        host = SimpleNamespace(port=urlsplit(url).port, origin=url.partition("/?")[0])
        table, door = request(host, url), request(host, "/")
        _, errors = process.communicate(timeout=20)
    assert url in shown
    assert (table.status, door.status, process.returncode, errors) == (200, 401, 0, b"")
    assert 'name="code"' in door.text


def test_only_loopback_is_served_without_lan():
    with open_port(0, lan=False) as private, open_port(0, lan=True) as shared:
        assert (private.getsockname()[0], shared.getsockname()[0]) == ("127.0.0.1", "0.0.0.0")


def test_a_port_in_use_is_named_and_the_usual_one_has_spares(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        with pytest.raises(HostError, match=f"port {port}: another program is using it"):
            open_port(port, lan=False)
        monkeypatch.setattr("voice_host.web.server.USUAL_PORTS", [port])
        with open_port(None, lan=False) as spare:
            assert spare.getsockname()[1] != port


def test_the_home_network_comes_before_other_interfaces(monkeypatch):
    found = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "169.254.3.4", "wlan0": "10.0.0.7"}
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in found.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert network_addresses() == ["10.0.0.7", "172.17.0.1"]


def test_links_are_long_and_owe_nothing_to_the_seed(serve):
    tokens = {token_of(url) for host in (serve(seed=1), serve(seed=1)) for url in (host.table_url, host.join_url)}
    assert len(tokens) == 4
    assert min(map(len, tokens)) >= 22


@pytest.mark.parametrize("token", ["", "guess", "%C3%A9%00"])
def test_nothing_of_the_game_is_served_without_a_link(serve, wires, token):
    host = serve(playing("bomb", ["Wilhelmina", "Ben"]))
    answers = [request(host, f"{path}?token={token}&key={token}") for path in ("/", "/join", "/qr.svg", "/socket")]
    assert [answer.status for answer in answers] == [401] * 4
    assert not any("Wilhelmina" in answer.text or token_of(host.join_url) in answer.text for answer in answers)
    with pytest.raises(aiohttp.WSServerHandshakeError, match="401"):
        wires.open(host, token=token)


def test_the_qr_code_holds_the_phones_link_and_is_only_for_the_table(serve, home_network):
    host = serve(lan=True)
    link = host.join_url.replace("127.0.0.1", "192.168.1.23")
    modules = re.search(r' d="(M0 [^"]+|M3 [^"]+)"', segno.make(link, error="l").svg_inline(border=3))[1]
    assert modules in request(host, f"/qr.svg?token={token_of(host.table_url)}").text
    assert request(host, f"/qr.svg?token={token_of(host.join_url)}").status == 401


def test_only_the_pages_own_files_are_served(serve):
    host = serve()
    assert request(host, "/static/js/table.js").headers["Content-Type"].startswith("text/javascript")
    for path in ("../hub.py", "..%2Fpages%2Ftable.html", "js"):
        assert request(host, f"/static/{path}").status == 404


@pytest.mark.parametrize("name", ["evil.example:{port}", "127.0.0.1.evil.example:{port}", "127.0.0.1:1", ""])
def test_another_host_name_is_refused_even_with_the_link(serve, name):
    host = serve(lan=True)
    answer = request(host, host.table_url, Host=name.format(port=host.port))
    assert (answer.status, "own address" in answer.text) == (403, True)


def test_the_network_address_is_a_good_host_name_only_with_lan(serve, home_network):
    for lan, status in ((True, 200), (False, 403)):
        host = serve(lan=lan)
        assert request(host, host.table_url, Host=f"192.168.1.23:{host.port}").status == status
        assert request(host, host.table_url, Host=f"localhost:{host.port}").status == 200


@pytest.mark.parametrize("origin", ["http://evil.example", "null", "http://127.0.0.1:1"])
def test_another_origin_can_neither_connect_nor_post(serve, wires, origin):
    host = serve()
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        wires.open(host, {"Origin": origin}, token=token_of(host.table_url))
    assert request(host, "/", {"ask": "yes"}, Origin=origin).status == 403
    assert wires.open(host, {"Origin": host.origin}, token=token_of(host.table_url)).state["view"]


def test_every_answer_carries_the_policy(serve):
    host = serve()
    for path in (host.table_url, host.join_url, "/", "/static/icon.svg", "/nowhere"):
        headers = request(host, path).headers
        assert "default-src 'none'" in headers["Content-Security-Policy"]
        assert "unsafe" not in headers["Content-Security-Policy"]
        assert (headers["X-Content-Type-Options"], headers["Cache-Control"]) == ("nosniff", "no-store")


def test_a_sleeping_box_says_its_address_and_a_code_that_the_whole_family_can_use(serve, home_network):
    host = serve(run_box, lan=True)
    said = host.type("Referee, phone code")
    assert f"1 9 2, dot, 1 6 8, dot, 1, dot, 2 3, colon, {' '.join(str(host.port))}" in said
    for typed in (code_in(said), " ".join(code_in(said))):
        assert host.origin + request(host, "/", {"code": typed}).headers["Location"] == host.join_url


def test_without_lan_the_host_says_why_there_is_no_code(serve):
    assert "LAN option" in serve().type("Referee, phone code")


def test_a_code_expires(serve, home_network):
    host = serve(lan=True)
    code = code_in(host.type("Referee, phone code"))
    host.later_s = passes.CODE_LIFE_S + 1
    answer = request(host, "/", {"code": code})
    assert (answer.status, "No code is open" in answer.text) == (401, True)


def test_five_wrong_tries_void_a_code(serve, home_network):
    host = serve(lan=True)
    code = code_in(host.type("Referee, phone code"))
    answers = [request(host, "/", {"code": other_than(code)}) for _ in range(5)]
    assert "Tries left: 4" in answers[0].text
    assert "void" in answers[-1].text
    assert request(host, "/", {"code": code}).status == 401


def test_a_visitor_can_have_the_code_spoken_but_is_rationed_until_the_room_asks(serve, home_network):
    host = serve(lan=True)
    for _ in range(passes.MOST_VOID_CODES):
        answer = request(host, "/", {"ask": "yes"})
        code = code_in(host.ask(lambda: host.said[-1]))
        assert len(code) == 6
        assert code not in re.sub(r"\D", "", answer.text)
        assert request(host, "/", {"ask": "yes"}).status == 429
        for _ in range(passes.MOST_WRONG_TRIES):
            request(host, "/", {"code": other_than(code)})
        host.later_s += passes.ASK_AGAIN_AFTER_S
    assert "Ask the host aloud" in request(host, "/", {"ask": "yes"}).text
    assert request(host, "/", {"code": code_in(host.type("Referee, phone code"))}).status == 303


def test_the_screen_code_works_once_and_phones_can_neither_ask_for_it_nor_read_it(serve, wires, home_network):
    host = serve(lan=True)
    ana = wires.phone(host, "Ana")
    ana.send("type", text="Referee, screen code")
    ana.tap("Screen code")
    ana.settle(host)
    assert "The code is" not in " ".join(host.said)
    code = code_in(host.type("Referee, screen code"))
    ana.settle(host)
    assert passes.spoken_digits(code) not in json.dumps(ana.received)
    assert host.origin + request(host, "/", {"code": code}).headers["Location"] == host.table_url
    assert request(host, "/", {"code": code}).status == 401
    assert host.ask(lambda: host.said[-1]) == "A new table screen is on."
