"""Turning refusals and faults into replies: JSON for the API, a sentence for a page."""

from flask import Flask, Response, current_app, make_response, request
from flask_htmx import make_response as make_htmx_response
from sqlalchemy.exc import DBAPIError
from werkzeug.exceptions import HTTPException

from companion.engine import refusals
from companion.engine.refusals import BreaksLaterEntry, Refusal
from companion.engine.words import Words, joined, say
from companion.storage.database import explain, is_outage
from companion.table.codes import NoSuchLink, NoSuchTable
from companion.web.api import structs
from companion.web.api.replies import json_reply
from companion.web.identity import token_for
from companion.web.jinja import htmx, render
from companion.web.page import Page
from companion.web.rates import count_wrong_code

_STATUS = {
    refusals.Malformed: 400,
    refusals.Unidentified: 401,
    refusals.Forbidden: 403,
    refusals.NotFound: 404,
    refusals.Conflict: 409,
    refusals.TooLarge: 413,
    refusals.Illegal: 422,
    refusals.TooFast: 429,
    refusals.Unavailable: 503,
}
_SAFE = say("Earlier scores are safe.")
_HTTP_SENTENCES = {
    404: say("There is nothing at this address."),
    405: say("This address does not take that kind of request."),
    413: say("The request is too large."),
    414: say("The address is too long."),
    431: say("The request’s headers are too large. Clearing this site’s cookies may help."),
}


class ProblemPage(Page, frozen=True, kw_only=True):
    template = "problem.html"
    message: str
    code: str | None  # of the table that it was at


def install(app: Flask) -> None:
    app.register_error_handler(Refusal, _refused)
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(Exception, _fault)


def status_of(refusal: Refusal) -> int:
    return next(status for kind, status in _STATUS.items() if isinstance(refusal, kind))


def with_message(body: str, status: int, message: str) -> Response:
    """An htmx reply whose sentence the page shows above whatever it is displaying."""
    trigger = {"refused": {"target": "body", "message": message}}
    response: Response = make_htmx_response(body, status, trigger=trigger)
    return response


def _refused(refusal: Refusal) -> Response:
    if isinstance(refusal, NoSuchTable | NoSuchLink):
        count_wrong_code()
    entry = refusal.entry if isinstance(refusal, BreaksLaterEntry) else None
    return _reply(
        status_of(refusal),
        refusal.code,
        refusal.message,
        entry,
        is_gone=isinstance(refusal, NoSuchTable),
    )


def _http_error(error: HTTPException) -> Response:
    status = error.code or 500
    message = _HTTP_SENTENCES.get(status, say("The request could not be read."))
    response = _reply(status, error.name.lower().replace(" ", "-"), message)
    response.allow.update(getattr(error, "valid_methods", None) or ())
    return response


def _fault(error: Exception) -> Response:
    # The rule, not the path, which may hold a secret.
    where = f"{request.method} {request.url_rule}"
    if isinstance(error, DBAPIError) and is_outage(error):
        current_app.logger.error("%s: %s (%s)", where, explain(error), error.orig)
        return _reply(503, refusals.Unavailable.code, joined([explain(error), _SAFE]))
    current_app.logger.error(where, exc_info=error)
    return _reply(500, "fault", joined([say("Something went wrong in the app."), _SAFE]))


def _reply(
    status: int, code: str, words: Words, entry: int | None = None, *, is_gone: bool = False
) -> Response:
    message = str(words)
    if request.path.startswith("/api/"):
        response = json_reply(structs.Refused(structs.Error(code, message, entry)), status)
    elif htmx():
        response = with_message("", status, message)
    else:
        at = (request.view_args or {}).get("code", "")
        page = ProblemPage(message=message, code=at if token_for(at) and not is_gone else None)
        response = make_response(render(page), status)
    if status in (429, 503):
        response.headers["Retry-After"] = "60" if status == 429 else "2"
    return response
