"""Whether other phones can reach the app, and what is left out where they cannot."""

from flask import Flask, abort, request

_NEED_ANOTHER_PHONE = {
    "home.join_by_code",
    "home.scoreboard",
    "seats.ask_for_seat",
    "seats.give_pass",
    "seats.my_ticket",
    "seats.new_ticket",
    "tables.events",
}


def install(app: Flask) -> None:
    """Templates ask `other_phones` before they offer a QR code, a pass or the TV."""
    is_alone = app.extensions["settings"].one_phone
    app.jinja_env.globals["other_phones"] = not is_alone
    if is_alone:
        app.before_request(_leave_out)


def _leave_out() -> None:
    if request.endpoint in _NEED_ANOTHER_PHONE or (request.view_args or {}).get("pane") == "screen":
        abort(404)
