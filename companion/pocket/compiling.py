"""Run by the build inside Pyodide, since bytecode suits only the Python that made it.

/stage holds the packages as source. This leaves two archives of bytecode beside them.
"""

import marshal
import re
import sys
import zipfile
from collections.abc import Iterable, Iterator
from importlib.util import MAGIC_NUMBER
from pathlib import Path

STAGE, APP = Path("/stage"), Path("/app")
_NEVER_USED = re.compile(
    r"(_pyrepl|_py(decimal|io|datetime)|compression/zstd|curses|dbm|doctest|ftplib|imaplib|mailbox"
    r"|multiprocessing|pdb|poplib|profile|pydoc|smtplib|unittest|venv|wave|xml|xmlrpc"
    r"|encodings/(cp(?!437)\d|iso|mac|koi|euc|gb|big5|shift)\w*"
    r"|(alembic|mako|sqlalchemy)/testing|alembic/templates|mako/ext/(?!__init__)\w+"
    r"|sqlalchemy/ext/(?!__init__|compiler)\w+|sqlalchemy/dialects/(mssql|mysql|oracle)"
    r"|bdb|cProfile|cmd|compileall|modulefinder|optparse|pickletools|plistlib|pstats|pyclbr"
    r"|symtable|tabnanny|tarfile|trace|zipapp|http/cookiejar"
    r"|asyncio/(tools|windows_\w+)|logging/(config|handlers)|tzdata/zoneinfo/(tzdata|zone\w*)"
    r"|werkzeug/debug|qrcode/(tests|console_scripts)"
    r"|companion/(cli|serving|pocket/(building|compiling|site))|bin)[/.]"
    r"|[^/]*\.dist-info/|.*(__pycache__|\.pyi$|\.c$|\.pxd$|-linux-gnu\.so$)"
)
# Alembic reads its scripts as source.
_STAYS_SOURCE = "companion/storage/migrations/"
# These need real files. The rest is imported from the standard library's archive.
_UNPACKED = ("companion/", "msgspec/")

Files = Iterable[tuple[str, bytes]]


def compiled(files: Files) -> Iterator[tuple[str, bytes]]:
    for name, content in files:
        if _NEVER_USED.match(name):
            continue
        if name.endswith(".py") and not name.startswith(_STAYS_SOURCE):
            code = compile(content, name, "exec", dont_inherit=True, optimize=2)
            yield f"{name}c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
        else:
            yield name, content


def files_in(folder: Path) -> Iterator[tuple[str, bytes]]:
    for path in sorted(folder.rglob("*")):
        if path.is_file():
            yield str(path.relative_to(folder)), path.read_bytes()


def archive(path: Path, files: Files) -> None:
    """Uncompressed, since the pack is compressed whole, and a phone reads this at each start."""
    with zipfile.ZipFile(path, "w") as zipped:
        for name, content in files:
            zipped.writestr(zipfile.ZipInfo(name), content)


def compile_templates() -> None:
    """By running the app as a phone will, which also shows that nothing it needs was left out."""
    from companion.pocket.bridge import on_the_phone

    (APP / "templates").mkdir()
    templates = on_the_phone("https://phone.invalid/app").app.jinja_env
    for name in templates.list_templates(["html"]):
        templates.get_template(name)


def main() -> None:
    standard = zipfile.ZipFile(next(each for each in sys.path if each.endswith(".zip")))
    libraries = list(compiled((name, standard.read(name)) for name in standard.namelist()))
    for name, content in compiled(files_in(STAGE / "packages")):
        if name.startswith(_UNPACKED):
            (APP / name).parent.mkdir(parents=True, exist_ok=True)
            (APP / name).write_bytes(content)
        else:
            libraries.append((name, content))
    archive(STAGE / "python_stdlib.zip", libraries)
    sys.path[:0] = [str(APP), str(STAGE / "python_stdlib.zip")]
    compile_templates()
    archive(STAGE / "app.zip", files_in(APP))


if __name__ == "__main__":
    main()
