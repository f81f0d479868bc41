"""A board on a real room, in this process, with bots whose every move the test makes."""

import asyncio
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager
from pathlib import Path

from paris_tui.cli.board import RemoteControls
from paris_tui.cli.rooms import new_room_for
from paris_tui.tui.board.app import BoardApp
from paris_tui.web.address import Address
from paris_tui.web.bots import Bot, Opinions
from paris_tui.web.phone import Phone
from paris_tui.web.server import serving

# What is shown, so that it is the same in every run. Nothing connects to it.
SHOWN = "192.168.1.20:8042"
CODE = "PLUM-TREE-42"
LINK = f"http://{SHOWN}/{CODE}-0123456789"


class Lesson:
    def __init__(self, room, address, stack):
        self.room, self.bots, self.link, self._stack = room, [], address.local, stack
        self.remote = RemoteControls(room, Address(LINK, SHOWN, address.local))
        self._opinions = Opinions(room.world, seed=0)

    async def join(self, numbers, simulated=False):
        for number in numbers:
            phone = await self._stack.enter_async_context(Phone(self.link))
            await phone.join(simulated)
            self.bots.append((phone, Bot(number, phone, self._opinions)))

    async def act(self, times, who=slice(None)):
        """In turn, so that the shared model learns in the same order."""
        for phone, _ in self.bots[who]:
            await phone.reload()
        for _ in range(times):
            for _, bot in self.bots[who]:
                await bot.act()

    @asynccontextmanager
    async def board(self, size=(80, 24)):
        async with BoardApp(self.remote).run_test(size=size) as pilot:
            await pilot.pause()
            yield pilot

    async def text(self, size=(80, 24)):
        async with self.board(size) as pilot:
            return text_of(pilot)


def text_of(pilot):
    return "\n".join(strip.text.rstrip() for strip in pilot.app.screen._compositor.render_strips())


async def shown(pilot, wanted):
    async with asyncio.timeout(30):
        while wanted not in text_of(pilot):
            await asyncio.sleep(0.02)
    return text_of(pilot)


@asynccontextmanager
async def lesson(folder="room", study=None, **given):
    async with AsyncExitStack() as stack:
        opened = stack.enter_context(ExitStack())
        room, listener = new_room_for(opened, Path(folder), given, study, 0, False, True)
        room.code = CODE
        yield Lesson(room, await stack.enter_async_context(serving(room, listener)), stack)
