"""The app under a path, as in https://example.org/games."""

from urllib.parse import urljoin, urlsplit

import httpx
import pytest
from bs4 import BeautifulSoup
from werkzeug.middleware.dispatcher import DispatcherMiddleware

from companion.app import create_app
from companion.settings import CannotStart, Settings
from companion.storage.grants import new_owner_key
from tests.support.phone import NAMES, Phone, ok

SITE = "http://table.test/club/games"
ADDRESSES = ("href", "src", "action", "formaction", "hx-get", "hx-post", "data-path", "data-stream")


@pytest.fixture(params=["by its public url", "by its host"])
def mounted(request, tmp_path):
    by_url = request.param == "by its public url"
    app = create_app(Settings.load({"data": str(tmp_path), "public_url": f"{SITE}/" * by_url}))
    served = app if by_url else DispatcherMiddleware(None, {"/club/games": app})
    return app, httpx.Client(transport=httpx.WSGITransport(served), base_url=SITE)


def test_every_link_form_and_redirect_stays_under_it(mounted):
    app, http = mounted
    host = Phone.host(http, NAMES[:5])
    for game in ("farkle", "mafia"):
        host.start(game)
        host.act("end")
    host.start("poker-dice")
    host.act("hand", dice="11234")
    with app.app_context():
        owners = f"{SITE}/owner/{new_owner_key()}"
    ticket = ok(http.post("/api/tickets", json={"name": "Zoe"}))["url"]
    given = [host.view["join_url"], ok(host.api("POST", "/players/1/pass"))["url"], ticket]
    assert all(url.startswith(f"{SITE}/") for url in given)

    waiting, seen = [f"{SITE}/", owners, *given], set()
    while waiting:
        if (url := waiting.pop()) in seen:
            continue
        seen.add(url)
        page = http.get(url, headers={"Cookie": f"seat_{host.code}={host.token}"})
        assert page.status_code == 200, url
        tags = BeautifulSoup(page.text, "html.parser")(True) if "/assets/" not in url else []
        for name, address in ((name, tag.get(name)) for tag in tags for name in ADDRESSES):
            if address and not address.startswith(("#", "data:")):
                assert address.startswith("/club/games/"), (url, address)
                waiting += [urljoin(url, urlsplit(address).path)] * (name in ("href", "src"))
    assert len(seen) > 50

    made = http.post("/tables", data={"game": "beetle"})
    assert made.headers["Location"].startswith("/club/games/t/")
    assert "Path=/club/games;" in made.headers["Set-Cookie"]
    [manifest] = [url for url in seen if url.endswith("manifest.json")]
    assert urljoin(manifest, http.get(manifest).json()["start_url"]) == f"{SITE}/"


def test_a_proxy_may_pass_the_path_on_or_take_it_off(tmp_path):
    client = create_app(Settings(data=tmp_path, public_url=SITE)).test_client()
    assert client.get("/rules").text == client.get("/club/games/rules").text
    assert client.get("/club/games").status_code == 200
    assert client.get("/club/gamesrules").status_code == 404


@pytest.mark.parametrize("path", ["/a b", "/../x", "/a//b", "/é", "/a;b"])
def test_a_path_that_would_need_escaping_is_refused(path):
    with pytest.raises(CannotStart, match="in its path"):
        Settings.load({"public_url": f"https://example.org{path}"})
