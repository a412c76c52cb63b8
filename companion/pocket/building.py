"""`companion pocket DIR`: fetching the pinned packages, and making a static site of them."""

import gzip
import hashlib
import io
import json
import mimetypes
import shutil
import subprocess
import sys
import venv
import zipfile
from importlib.metadata import Distribution, distribution, distributions, version
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.json import encode

from companion.languages import language, own_names
from companion.pocket.roles import faces, words_of_faces
from companion.settings import PACKAGE, RESOURCES, CannotStart
from companion.web.assets import every_asset

PYODIDE = "314.0.7"
# MarkupSafe has no wheel for the browser, and runs as pure Python without its compiled part.
_WHEELS = (
    *("--python-version", "3.14"),
    *("--platform", "pyemscripten_2026_0_wasm32"),
    *("--platform", "manylinux_2_28_x86_64"),
)
_HERE = Path(__file__).parent
_RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
_AT_THE_TOP = (
    "index.html",
    "manifest.json",
    "service-worker.js",
    "role.html",
    "role.js",
    "role.css",
)
_TYPES = {".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm"}
_IN_NODE = """
import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";
// Without the columns that tracebacks underline, bytecode compresses far better.
const python = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
python.mountNodeFS("/stage", process.cwd());
python.runPython(readFileSync(process.argv[1], "utf8"));
"""
_RUNTIME_LICENCES = f"""Pyodide {PYODIDE}, with its standard library trimmed and compiled.
Mozilla Public License 2.0: https://mozilla.org/MPL/2.0/
Its source, and the licences of what it is built from: https://github.com/pyodide/pyodide/tree/{PYODIDE}
CPython, copyright Python Software Foundation. PSF License 2: https://docs.python.org/3.14/license.html
Emscripten. MIT License: https://github.com/emscripten-core/emscripten/blob/main/LICENSE
SQLite is in the public domain."""

Files = dict[str, bytes]  # by their path in the site, in which {build} stands for the build's name


def build(folder: Path) -> None:
    _require_room(folder)
    name = publish(gather(), folder)
    megabytes = (folder / name / "pack").stat().st_size / 1e6
    print(f"Built {name} in {folder}. A phone downloads {megabytes:.1f} MB, once.")
    print("Publish that folder on any https host.")


def gather() -> Files:
    npm, node = shutil.which("npm"), shutil.which("node")
    if not npm or not node:
        raise CannotStart("The pocket edition needs Node.js 18 or later, with npm. Install those.")
    with TemporaryDirectory() as scratch:
        stage = Path(scratch)
        packages, runtime = stage / "packages", stage / "node_modules/pyodide"
        fetch = (npm, "install", "--prefix", ".", "--ignore-scripts", "--no-audit")
        _step("1/3 Fetching Pyodide", stage, *fetch, f"pyodide@{PYODIDE}")
        venv.create(stage / "pip", with_pip=True)  # pipx and uv install the app without one
        python = stage / "pip" / ("Scripts" if sys.platform == "win32" else "bin") / "python"
        pip = (python, "-m", "pip", "install", "--no-deps", "--no-compile", "--only-binary=:all:")
        pins = ("--requirement", _HERE / "requirements.txt", "--target", packages)
        _step("2/3 Fetching the Python packages", stage, *pip, *_WHEELS, *pins)
        shutil.copytree(PACKAGE, packages / "companion")
        for part in ("templates", "static"):
            shutil.copytree(RESOURCES / part, packages / "companion" / part, dirs_exist_ok=True)
        run = (node, "--input-type=module", "--eval", _IN_NODE, _HERE / "compiling.py")
        _step("3/3 Compiling, which may take a minute", stage, *run)
        made = [stage / "app.zip", stage / "python_stdlib.zip", *(runtime / n for n in _RUNTIME)]
        lock = json.loads((runtime / "pyodide-lock.json").read_bytes()) | {"packages": {}}
        return {
            **{f"{{build}}/{file.name}": file.read_bytes() for file in made},
            "{build}/pyodide-lock.json": json.dumps(lock).encode(),
            **{f"app/{path}": content for path, content in every_asset().items()},
            "LICENSES.txt": _licences(packages).encode(),
        }


def publish(packed: Files, folder: Path) -> str:
    """The shell lies open, for a first visit. A phone runs only what it took from the pack."""
    shell = {
        file.name if file.name in _AT_THE_TOP else f"{{build}}/{file.name}": file.read_bytes()
        for file in sorted((_HERE / "site").iterdir())
        if file.suffix != ".ts"
    }
    shell["icon.png"] = (RESOURCES / "static/icon.png").read_bytes()
    shell["{build}/figtree.woff2"] = (RESOURCES / "static/vendor/figtree-latin.woff2").read_bytes()
    shell["words.js"] = shell["{build}/words.js"]  # for the role page, which is of no one build
    shell["role.html"] = shell["role.html"].replace(b'"{faces}"', encode(faces(), enc_hook=str))
    for page, words in _words_by_page().items():
        shell[page] = shell[page].replace(b'"{words}"', encode(words))
    name = hashlib.sha256(b"".join((shell | packed).values())).hexdigest()[:12]
    about = {"build": name, "version": version("table-companion"), "format": _data_format(packed)}
    for field, value in about.items():
        shell["index.html"] = shell["index.html"].replace(
            f"{{{field}}}".encode(), f"{value}".encode()
        )
    pack = _pack(shell | packed, name)
    earlier = _build_in(folder)
    latest = json.dumps({"name": name, "bytes": len(pack), "format": about["format"]}).encode()
    # GitHub Pages would otherwise run Jekyll over the folder.
    extras = {"LICENSES.txt": packed["LICENSES.txt"], ".nojekyll": b"", "build.json": latest}
    for path, content in ({"{build}/pack": pack} | shell | extras).items():
        (file := folder / path.format(build=name)).parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)
    if earlier and earlier != name:
        shutil.rmtree(folder / earlier, ignore_errors=True)
    return name


def _words_by_page() -> dict[str, dict[str, dict[str, str]]]:
    """What the two static pages say, in each language."""
    site, languages = "companion/pocket/site", list(map(language, own_names()))
    return {
        "index.html": {each.code: each.words_of(f"{site}/shell") for each in languages},
        "role.html": {
            each.code: each.words_of(f"{site}/role") | words_of_faces(each) for each in languages
        },
    }


def _data_format(packed: Files) -> int:
    """The last migration that a build has. It cannot open data that has had a later one."""
    names = zipfile.ZipFile(io.BytesIO(packed["{build}/app.zip"])).namelist()
    return max(int(Path(name).name[:4]) for name in names if "migrations/versions/0" in name)


def _pack(files: Files, name: str) -> bytes:
    """A gzipped form, since browsers can read both, and gzip's checksum shows that it is whole."""
    parts = []
    for path, content in files.items():
        kind = _TYPES.get(Path(path).suffix) or mimetypes.guess_type(path)[0]
        head = (
            f'--pack-{name}\r\nContent-Disposition: form-data; name="{path.format(build=name)}"; '
            f'filename="file"\r\nContent-Type: {kind or "application/octet-stream"}\r\n\r\n'
        )
        parts += [head.encode(), content, b"\r\n"]
    return gzip.compress(b"".join([*parts, f"--pack-{name}--\r\n".encode()]), mtime=0)


def _build_in(folder: Path) -> str | None:
    return next((pack.parent.name for pack in folder.glob(f"{'[0-9a-f]' * 12}/pack")), None)


def _require_room(folder: Path) -> None:
    if folder.is_file() or (any(folder.glob("[!.]*")) and not _build_in(folder)):
        raise CannotStart(f"{folder} holds other files. Name a new folder, or an earlier build's.")


def _step(title: str, folder: Path, *command: str | Path) -> None:
    print(title, flush=True)
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise CannotStart(f"That step failed, and nothing was written.\n{done.stderr[-2000:]}")


def _licences(packages: Path) -> str:
    shipped = sorted(distributions(path=[str(packages)]), key=lambda each: each.name.lower())
    texts = map(_licence_of, [distribution("table-companion"), *shipped])
    return f"\n\n{'=' * 80}\n".join([_RUNTIME_LICENCES, *texts])


def _licence_of(package: Distribution) -> str:
    files = (file for file in package.files or () if file.parts[0].endswith(".dist-info"))
    texts = (file.read_text() for file in files if "LICENSE" in file.name.upper())
    return "\n\n".join([f"{package.name} {package.version}", *texts])
