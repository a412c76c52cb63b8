"""One server to a SQLite database. A second would not hear of the first one's entries."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from companion.settings import CannotStart


@contextmanager
def sole_use_of(database: Path | None) -> Iterator[Callable[[str], object]]:
    """Gives a way to leave our address for a second server to name.

    The system lets go of the lock when its process ends, however that happens.
    """
    if not database:
        yield lambda url: None
        return
    # Apart from the lock, which Windows would not let another process read.
    address = database.with_name(f"{database.name}.url")

    def sign(url: str) -> None:
        with suppress(OSError):
            address.write_text(url, encoding="utf-8")

    with ExitStack() as held:
        try:
            held.enter_context(FileLock(f"{database}.lock", blocking=False))
        except Timeout:
            raise CannotStart(_in_use(database, address)) from None
        except OSError:
            pass  # opening the database will say what is wrong with its folder
        yield sign


def _in_use(database: Path, address: Path) -> str:
    where = ""
    with suppress(OSError):
        where = f", at {address.read_text(encoding='utf-8')}"
    return (
        f"Table Companion is already running on {database}{where}. "
        "Use that one, stop it, or choose another folder with --data."
    )
