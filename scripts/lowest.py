"""Run the quick tests on the lowest version of each dependency that pyproject.toml allows."""

import os
import subprocess
import sys
import tomllib
from tempfile import TemporaryDirectory

from run import ROOT


def main(pytest_arguments: list[str]) -> int:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    allowed = [*project["dependencies"], *project["optional-dependencies"]["postgres"]]
    lowest = [requirement.replace(">=", "==") for requirement in allowed]
    print("With", *lowest, flush=True)
    with TemporaryDirectory() as folder:
        install = ["install", "--quiet", "--no-warn-conflicts", "--disable-pip-version-check"]
        subprocess.check_call([sys.executable, "-m", "pip", *install, "--target", folder, *lowest])
        quick_tests = [sys.executable, "-m", "pytest", "-pxdist", "-nauto", "-m", "not thorough"]
        # A locked version may announce a pytest plugin that the lowest does not have.
        env = os.environ | {"PYTHONPATH": folder, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
        return subprocess.call([*quick_tests, *pytest_arguments], env=env, cwd=ROOT)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
