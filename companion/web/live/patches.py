"""A screen, told by how it differs from the one before. sync/stream.js puts it together again."""

from functools import lru_cache

import msgspec

from companion.web.live.screens import Drawing, has_digest

Piece = str | list[int]  # a new line, or the start and end of some lines of the earlier screen


@lru_cache(maxsize=16)  # the phones of one table ask for the same few, one after another
def patch(earlier: bytes, screen: bytes) -> bytes:
    r"""
    >>> patch(b"<ol>\n<li>Ana 0\n<li>Ben 0\n</ol>", b"<ol>\n<li>Ana 50\n<li>Ben 0\n</ol>")
    b'[[0,1],"<li>Ana 50",[2,4]]'
    """
    lines = earlier.split(b"\n")
    last_place = dict(zip(lines, range(len(lines)), strict=True))
    pieces: list[Piece] = []
    run = [0, 0]
    for line in screen.split(b"\n"):
        end = run[1]
        if line not in last_place:
            pieces.append(line.decode())
            run = [end, end]
        elif run[0] < end < len(lines) and lines[end] == line:
            run[1] += 1
        else:
            place = lines.index(line, min(end, last_place[line]))
            pieces.append(run := [place, place + 1])
    return msgspec.json.encode(pieces)


class Patching:
    """A page's events. Each tells only what changed since the last, in what its phone may see."""

    def __init__(self, digest_shown: str) -> None:
        self._digest_shown: str | None = digest_shown
        self._earlier = b""

    def __call__(self, screen: Drawing) -> bytes:
        digest, self._digest_shown = self._digest_shown, None
        if digest and has_digest(screen, digest):
            return b"event: level\ndata: \n\n"
        pieces, self._earlier = patch(self._earlier, screen.shared), screen.shared
        return b"event: patch\ndata: %s\ndata: %s\n\n" % (screen.own, pieces)
