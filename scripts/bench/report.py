"""The benchmark's table, a row at a time."""

import re
from pathlib import Path
from typing import Any

HEADING = "| Measure | Result | Against | Ratio | Target, at most |\n|---|---|---|---|---|"


def report(measure: str, value: float, base: float, target: str = "") -> None:
    times = f"{value * 1000:.1f} ms | {base * 1000:.1f} ms"
    print(f"| {measure} | {times} | {value / base:.2f}× | {target} |", flush=True)


def report_alone(measure: str, result: str, target: str = "") -> None:
    print(f"| {measure} | {result} | | | {target} |", flush=True)


def report_memory(measure: str, server: Any, target: str = "") -> None:
    """The most that the server has held since it started."""
    report_alone(measure, f"{megabytes(server, 'VmHWM'):.0f} MB", target)


def megabytes(server: Any, kind: str = "VmRSS") -> float:
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    [kibibytes] = re.findall(rf"{kind}:\s+(\d+)", status)
    return int(kibibytes) * 1024 / 1e6
