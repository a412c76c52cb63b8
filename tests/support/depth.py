"""How much of a long, repetitive check to run. CI has fifteen minutes, and so takes a sample."""

import os

IN_FULL = bool(os.environ.get("IN_FULL"))


def sample(cases, turn, *, one_in):
    """Successive turns take different cases."""
    return list(cases) if IN_FULL else list(cases)[turn % one_in :: one_in]
