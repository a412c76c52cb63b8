"""Photograph the README's screens. With a folder as argument, save every screen there instead."""

import io
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.support import browser, tour
from tests.support.programs import find_chromium
from tests.support.server import Server

README_PICTURE = Path(__file__).parents[1] / "docs/screens.png"
SHOWN = (
    "home-group",
    "lobby",
    "farkle",
    "beetle",
    "winner",
    "scoresheet",
    "standings",
    "mafia-role",
)
COLUMNS, GAP, BACKGROUND = 4, 24, "#e3dac6"


def photograph() -> dict[str, Image.Image]:
    pictures: dict[str, Image.Image] = {}
    with (
        tempfile.TemporaryDirectory() as data,
        Server(Path(data)) as server,
        sync_playwright() as playwright,
    ):
        chromium = browser.launch(playwright, find_chromium(playwright))
        page = tour.forgetful(browser.new_phone(chromium, reduced_motion="reduce"))
        for scene in tour.scenes(server):
            scene.show(page, server.site)
            pictures[scene.name] = Image.open(io.BytesIO(page.screenshot()))
    return pictures


def side_by_side(pictures: list[Image.Image]) -> Image.Image:
    width, height = (side + GAP for side in pictures[0].size)
    size = (COLUMNS * width + GAP, len(pictures) // COLUMNS * height + GAP)
    sheet = Image.new("RGB", size, BACKGROUND)
    for number, picture in enumerate(pictures):
        row, column = divmod(number, COLUMNS)
        sheet.paste(picture, (GAP + column * width, GAP + row * height))
    return sheet


def main(folders: list[str]) -> None:
    pictures = photograph()
    if not folders:
        side_by_side([pictures[name] for name in SHOWN]).save(README_PICTURE, optimize=True)
    for folder in map(Path, folders):
        folder.mkdir(parents=True, exist_ok=True)
        for name, picture in pictures.items():
            picture.save(folder / f"{name}.png")


if __name__ == "__main__":
    main(sys.argv[1:])
