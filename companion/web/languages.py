"""Which language a request is answered in, and choosing another."""

from contextlib import ExitStack

from flask import Blueprint, Flask, g, request
from werkzeug import Response

from companion.engine.language import speaking
from companion.engine.refusals import NotFound
from companion.languages import best_for, own_names
from companion.table.codes import read_code
from companion.web.identity import A_YEAR, set_cookie
from companion.web.links import redirect_to

routes = Blueprint("languages", __name__)

# A laptop may show the TV in one window, and its host's own screen in another.
_OWN_COOKIE, _TV_COOKIE = "language", "language_on_tv"


def install(app: Flask) -> None:
    app.before_request(_start_speaking)
    app.teardown_request(lambda _: g.pop("speech", ExitStack()).close())


@routes.post("/language")
def choose() -> Response:
    code, pane = request.form.get("code"), request.form.get("pane")
    if (chosen := request.form.get("language", "")) not in own_names():
        raise NotFound("The app does not have that language.")
    if code:
        pane = "screen" if pane == "screen" else "play"
        back = redirect_to("tables.screen", code=read_code(code), pane=pane)
    else:
        back = redirect_to("home.home")
    return set_cookie(back, _TV_COOKIE if pane == "screen" else _OWN_COOKIE, chosen, A_YEAR)


def _start_speaking() -> None:
    pane = (request.view_args or {}).get("pane") or request.args.get("pane")
    cookies = (_TV_COOKIE, _OWN_COOKIE) if pane == "screen" else (_OWN_COOKIE,)
    chosen = [request.cookies.get(name, "") for name in cookies]
    asked_for = [tag for tag, quality in request.accept_languages if quality]
    g.speech = ExitStack()
    g.speech.enter_context(speaking(best_for([*chosen, *asked_for])))
