"""The timer. It only shows the time: no phase closes because it ran out."""

from typing import NamedTuple

from companion.engine.refusals import Illegal, Malformed
from companion.games.mafia.actions import SetTimer
from companion.games.mafia.options import LONGEST_TIMER


class Timer(NamedTuple):
    seconds: int  # that were left when it last started or stopped
    since: int | None = None  # when it last started, if it is running

    @property
    def deadline(self) -> int | None:
        return None if self.since is None else self.since + self.seconds

    def left_at(self, now: int) -> int:
        return self.seconds if self.deadline is None else max(self.deadline - now, 0)


def set_timer(timer: Timer | None, entry: SetTimer) -> Timer | None:
    """
    >>> set_timer(Timer(60, since=100), SetTimer(paused=True, at=120))
    Timer(seconds=40, since=None)
    """
    if entry.seconds is not None:
        timer = Timer(entry.seconds, entry.at) if entry.seconds else None
    elif entry.paused is None and not entry.more:
        raise Malformed("Give the timer its seconds, or say whether it is paused.")
    elif not timer:
        raise Illegal("No timer has been set.")
    if not timer:
        return None
    is_paused = timer.since is None if entry.paused is None else entry.paused
    seconds = min(timer.left_at(entry.at) + entry.more, LONGEST_TIMER)
    return Timer(seconds, None if is_paused else entry.at)
