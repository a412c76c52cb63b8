"""QR codes, for pages and for the terminal."""

import io
from functools import lru_cache
from itertools import groupby
from typing import Any

from markupsafe import Markup


def _code(url: str) -> Any:
    import qrcode  # only now, since it is slow to import

    code = qrcode.QRCode(border=3)
    code.add_data(url, optimize=0)  # so that its size tells only the length
    return code


@lru_cache(maxsize=256)
def qr_svg(url: str, label: str) -> Markup:
    """One stroke for each run of dark modules: a fifth the size of qrcode's own SVG."""
    matrix, strokes = _code(url).get_matrix(), []
    for y, row in enumerate(matrix):
        runs = ((dark, len(list(run))) for dark, run in groupby(row))
        strokes += [f"M0 {y}.5", *(f"h{n}" if dark else f"m{n} 0" for dark, n in runs)]
    return Markup(
        '<svg class="qr" viewBox="0 0 {0} {0}" role="img" aria-label="{1}">'
        '<rect width="{0}" height="{0}" fill="#fff"/><path stroke="#000" d="{2}"/></svg>'
    ).format(len(matrix), label, "".join(strokes))


def qr_text(url: str, encoding: str | None, is_terminal: bool) -> str:
    """Block characters where the terminal has them, and coloured spaces where it does not."""
    code = _code(url)
    code.print_ascii(blocks := io.StringIO(), invert=True)
    try:
        blocks.getvalue().encode(encoding or "ascii")
    except UnicodeEncodeError:
        dark, light = ("\x1b[40m  \x1b[0m", "\x1b[47m  \x1b[0m") if is_terminal else ("  ", "##")
        return "\n".join("".join(dark if on else light for on in row) for row in code.get_matrix())
    return blocks.getvalue()
