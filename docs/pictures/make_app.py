"""Takes the app's pictures, from the real app on the generated world.

    python docs/pictures/make_app.py

It needs `rsvg-convert` and the Fira Code font (Debian: librsvg2-bin, fonts-firacode).
"""

import asyncio
import io
import subprocess
import tempfile
from dataclasses import replace
from pathlib import Path

from PIL import Image

from paris_tui.camps import RED
from paris_tui.recording.destination import Destination
from paris_tui.recording.reader import Session
from paris_tui.settings import Settings
from paris_tui.tui.app import ParisApp
from paris_tui.tui.game import GameSetup
from paris_tui.views.playback import Playback

HERE = Path(__file__).parent
SIZE, REVEAL_SIZE = (96, 26), (88, 27)


async def press(pilot, *keys):
    await pilot.press(*keys)
    await pilot.app.current.caught_up()


async def photograph(pilot, name):
    await pilot.pause(2)
    svg = pilot.app.export_screenshot().replace("<svg ", '<svg xml:space="preserve" ', 1)
    # rsvg does not stretch text to its cells, so the font must be exactly a cell wide.
    svg = svg.replace("font-size: 20px", "font-size: 19.83px; font-variant-ligatures: none")
    png = subprocess.check_output(["rsvg-convert"], input=svg.encode())
    Image.open(io.BytesIO(png)).quantize(256).save(HERE / f"{name}.png", optimize=True)


async def turn_until_mixed(pilot):
    """A list with both colours in it says most."""
    for _ in range(20):
        scene = pilot.app.current.scene
        if 2 <= scene.opposite < len(scene.items):
            return
        await press(pilot, "right" if scene.opposite < 2 else "left")


async def reveal(session):
    """Of someone who likes the red side."""
    game = replace(GameSetup.new({}, "tour"), destination=Destination(session)).open()
    async with ParisApp(game).run_test(size=REVEAL_SIZE) as pilot:
        for place in (0, 1, 2, 0, 3, 1, 2, 4, 0, 2):
            await press(pilot, *["up"] * 4, *["down"] * place)
            await press(pilot, "y" if game.play.now.shown[place].camp == RED else "n")
        await photograph(pilot, "reveal")
    game.close()


async def main(session):
    game = GameSetup(Settings(user="7"), Destination(session)).open()
    async with ParisApp(game).run_test(size=SIZE) as pilot:
        await press(pilot, *["enter"] * 8)
        for _ in range(9):
            await turn_until_mixed(pilot)
            await press(pilot, "enter")
        await turn_until_mixed(pilot)
        await photograph(pilot, "app")
        shown = pilot.app.current.scene.items
        await press(pilot, *["down"] * [each.camp for each in shown].index(-1))
        for lens in ("compare", "explain", "map"):
            await press(pilot, lens[0])
            await photograph(pilot, f"app-{lens}")
    game.close()
    async with ParisApp(Playback(Session(session))).run_test(size=SIZE) as pilot:
        await press(pilot, "end", *["left"] * 3)
        await photograph(pilot, "app-replay")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(reveal(Path(folder) / "tour.parquet"))
        asyncio.run(main(Path(folder) / "session.parquet"))
