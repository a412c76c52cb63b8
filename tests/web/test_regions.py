"""A phone is sent only the regions of its screen that it does not have."""

import re

from tests.support.pages import parsed
from tests.support.phone import Phone, ok


def digests(reply):
    return " ".join(each["data-drawn"] for each in parsed(reply).select("[data-drawn]"))


def sent(phone, shown):
    reply = phone.page(headers={"HX-Request": "true", "Shown": shown})
    return re.findall(r'<hx-partial id="(.*?)">', reply.text)


def test_a_bank_sends_two_scores_and_not_the_others(http):
    host = Phone.host(http, ["Ana", "Ben", "Cleo", "Dev"])
    dev = host.joined_by("Dev")
    host.start("farkle")
    host.act("farkle")
    shown = digests(dev.page())
    assert sent(dev, shown) == []
    host.act("bank", points=500)
    assert {"seat-2", "seat-3", "now"} <= set(regions := sent(dev, shown))
    assert not {"frame", "bar", "board", "seat-1", "seat-4"} & set(regions)
    assert sent(dev, "") == ["you", "frame"]


def test_a_form_carries_the_step_without_changing_with_it(host):
    host.start("farkle")
    host.act("farkle")
    shown, step = digests(host.page()), host.act("farkle")["step"]
    assert "pad" not in sent(host, shown)
    assert {each["value"] for each in parsed(host.page()).select("[name=step]")} == {step}


def test_typed_marks_stay_text(host):
    marks = "<region a></region><step>"
    ok(host.api("PATCH", name=marks))
    host.start("farkle")
    page = host.page("/people", params={"names": "<digest>\x02" + "9" * 5000 + "\x03"})
    assert (parsed(page).h1.text.strip(), "&lt;digest&gt;" in page.text) == (marks, True)
