"""Drives the app through Textual's pilot, and reads what is on its screen."""

import asyncio
import time
from contextlib import asynccontextmanager
from dataclasses import replace
from pathlib import Path

from textual import events

from paris_tui.recording.destination import Destination
from paris_tui.recording.reader import Session
from paris_tui.tui.app import ParisApp
from paris_tui.tui.game import GameSetup
from paris_tui.views.playback import Playback

SMALL, LARGE = (80, 24), (200, 50)


class Driver:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def lines(self):
        return [strip.text.rstrip() for strip in self.app.screen._compositor.render_strips()]

    @property
    def text(self):
        return "\n".join(self.lines)

    def panel(self, name):
        """The text of one widget."""
        region = self.app.screen.query_one(name).region
        strips = self.app.screen._compositor.render_strips()[region.y : region.bottom]
        return "\n".join(strip.crop(region.x, region.right).text.rstrip() for strip in strips)

    def send(self, *keys):
        """In one burst, as from a terminal."""
        for key in keys:
            self.app.post_message(events.Key(key, key if len(key) == 1 else None))

    async def press(self, *keys):
        """Returns the screen once the keys have had their effect."""
        self.send(*keys)
        return await self.settled()

    async def answer_as_red(self, times=1):
        for _ in range(times):
            screen = self.app.current
            await self.press(
                "y" if screen.game.play.now.shown[screen.scene.cursor].camp > 0 else "n"
            )
        return self.text

    async def type(self, text):
        await self.press(*text)
        return await self.press("enter")

    async def settled(self):
        handled = asyncio.Event()
        if self.app.call_later(handled.set):
            await handled.wait()
        await self.pilot.pause(0)
        if self.app.current:
            await self.app.current.caught_up()
        for _ in range(3):  # a message may lead to a layout, and that to a repaint
            await self.pilot.pause(0)
        return self.text

    async def wait_for(self, wanted, timeout=20):
        found = wanted if callable(wanted) else lambda text: wanted in text
        give_up = time.monotonic() + timeout
        while not found(self.text):
            assert time.monotonic() < give_up, f"{wanted!r} did not appear on:\n{self.text}"
            await asyncio.sleep(0.01)
        return await self.settled()

    def find(self, text):
        """Where some text starts on the screen."""
        y = next(y for y, line in enumerate(self.lines) if text in line)
        return self.lines[y].index(text), y

    async def click(self, text, times=1):
        await self.pilot.click(offset=self.find(text), times=times)
        return await self.settled()

    async def command(self, name):
        await self.press("ctrl+p")
        await self.press(*name)
        await self.wait_for(lambda text: text.count(name) > 1)
        await self.app.workers.wait_for_complete()
        return await self.press("enter")


@asynccontextmanager
async def running(start="sessions", size=SMALL):
    app = ParisApp(start)
    try:
        async with app.run_test(size=size) as pilot:
            driver = Driver(pilot)
            await driver.settled()
            yield driver
    finally:
        for game in app.games:
            game.close()


def opened(out=None, mode="open", **options):
    return replace(GameSetup.new(options, mode), destination=out and Destination(Path(out))).open()


def playing(size=SMALL, **options):
    return running(opened(**options), size)


@asynccontextmanager
async def replaying(path, size=SMALL):
    """Paused at the first event."""
    async with running(Playback(Session(Path(path))), size) as driver:
        await driver.press("home")
        yield driver
