"""Run Table Companion from a checkout, with nothing installed but Python 3.11 or later.

python run.py [flags]    start the app
python run.py test       run the quick tests: no browser, server, PostgreSQL or fuzzing
python run.py check      run every check
python run.py NAME       run scripts/NAME.py (benchmark, languages, lowest, screenshots…)
"""

import hashlib
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
LOCK = ROOT / "requirements.lock"
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(PROGRAMS / "python")
CORES = os.cpu_count() or 1
# The shell is Chromium without the window round each phone, which is half of a test's work.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")


def install(*, for_development: bool) -> None:
    """Does nothing, and needs no network, unless the project or its Python has changed."""
    stamp = VENV / "installed"
    if not can_import_pip():
        shutil.rmtree(VENV, ignore_errors=True)
    wanted = (ROOT / "pyproject.toml").read_bytes() + LOCK.read_bytes() + bytes(ROOT)
    digest = hashlib.sha256(wanted).hexdigest()
    installed = stamp.read_text() if stamp.exists() else ""
    if installed in (f"{digest} [dev]", digest if not for_development else None):
        return
    print("Setting up .venv. This is needed only once.", flush=True)
    venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    extra = "[dev]" if for_development else ""
    pip = (PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check")
    run(*pip, "--constraint", LOCK.name, "--editable", f".{extra}")
    stamp.write_text(f"{digest} {extra}".strip())


def can_import_pip() -> bool:
    """It cannot once the Python behind .venv has gone, or has become another version."""
    question = (
        "import importlib.util as u, sys; sys.exit(sys.prefix not in u.find_spec('pip').origin)"
    )
    try:
        return not subprocess.run([PYTHON, "-c", question], capture_output=True).returncode
    except OSError:
        return False


def check(pytest_arguments: list[str]) -> None:
    has_browser = os.environ.get("CHROMIUM") or any(map(shutil.which, BROWSERS))
    if not has_browser and not os.environ.get("CI"):
        subprocess.call([PYTHON, "-m", "playwright", "install", "chromium"])
    run(PYTHON, "-m", "ruff", "check")
    run(PYTHON, "-m", "ruff", "format", "--check")
    run(PYTHON, "-m", "mypy")
    run(str(PROGRAMS / "lint-imports"))
    run(PYTHON, "-m", "djlint", "templates", "companion/pocket", "--lint", "--check")
    check_scripts()
    pytest(CORES + 1, *pytest_arguments)  # the browser tests spend much of their time waiting


def pytest(workers: int, *arguments: str) -> None:
    in_order = ("--dist", "load", "--maxschedchunk", "2")  # which tests/conftest.py sets
    run(PYTHON, "-m", "pytest", "-n", str(workers), *in_order, *arguments)


def check_scripts() -> None:
    """Biome, tsc and the browser code's unit tests."""
    if not (npm := shutil.which("npm")):
        if os.environ.get("CI"):
            sys.exit("npm is missing, so the scripts and styles cannot be checked.")
        print("Skipping the checks of scripts and styles, which need Node.js and npm.")
        return
    installed = ROOT / "node_modules/.package-lock.json"
    if (
        not installed.exists()
        or installed.stat().st_mtime < (ROOT / "package-lock.json").stat().st_mtime
    ):
        run(npm, "ci", "--no-audit", "--no-fund")
    run(npm, "run", "check")


def run(*command: str) -> None:
    if status := subprocess.call(command, cwd=ROOT):
        sys.exit(status)


def start(flags: list[str]) -> None:
    command = [PYTHON, "-m", "companion", *flags]
    if os.name != "nt":  # so that signals reach the server itself
        os.execv(PYTHON, command)
    try:
        sys.exit(subprocess.call(command))
    except KeyboardInterrupt:
        sys.exit(0)


def main(arguments: list[str]) -> None:
    name = arguments[0] if arguments else ""
    is_script = (ROOT / "scripts" / f"{name}.py").is_file()
    install(for_development=is_script or name in ("check", "test"))
    if name == "check":
        check(arguments[1:])
    elif name == "test":
        pytest(CORES, "-m", "not thorough", *arguments[1:])
    elif is_script:
        run(PYTHON, "-m", f"scripts.{name}", *arguments[1:])
    else:
        start(arguments)


if __name__ == "__main__":
    if sys.version_info[:2] < (3, 11):  # noqa: UP036
        sys.exit("Table Companion needs Python 3.11 or later.")
    main(sys.argv[1:])
