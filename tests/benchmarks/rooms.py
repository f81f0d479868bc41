"""A room under load on loopback: the real command, in a process of its own. Unix only.

The peer is oTree, through ../shared/tools/otree_load.py and --otree, where both are there.
An action is whatever a form does, with the page that follows it.
"""

import asyncio
import json
import re
import subprocess
import sys
import tempfile
import time
from contextlib import AsyncExitStack

import numpy as np
import psutil

from paris_tui.settings import Settings
from paris_tui.web.bots import Bot, Opinions
from paris_tui.web.phone import Phone
from paris_tui.worlds import load_world
from tests.support import DATA, PARIS, ROOT
from tests.terminal import Terminal

OTREE_LOAD = ROOT.parent / "shared" / "tools" / "otree_load.py"
BOWLING_GREEN = DATA / "polis" / "american-assembly.bowling-green"
PEOPLE, ACTIONS = 100, 20  # as the peer's script has them
THINK, POLL = 5, 2  # seconds between a person's actions, on average, and between a page's polls
ACTS = 10, 6, 24  # seconds of each


class TimedPhone(Phone):
    """It notes how long each page took to come, from the tap."""

    def __init__(self, link, script, waits):
        super().__init__(link, script)
        self._waits = waits

    async def _open(self, *arguments):
        began = time.perf_counter()
        page = await super()._open(*arguments)
        self._waits.append(time.perf_counter() - began)
        return page


def cpu(process):
    return sum(process.cpu_times()[:2])


async def seated(stack, link, people, world, script=True, waits=None):
    opinions, seats = Opinions(load_world(Settings(world=world)), seed=0), []
    for number in range(people):
        phone = TimedPhone(link, script, [] if waits is None else waits)
        await stack.enter_async_context(phone)
        await phone.join()
        seats.append((phone, Bot(number, phone, opinions)))
    return seats


async def hurry(seats, actions):
    """Everyone acts again as soon as they can."""

    async def person(phone, bot):
        wanted = phone.page.sequence + actions
        while phone.page.sequence < wanted:
            assert await bot.act(), "a bot ran out of things to do"

    await asyncio.gather(*(person(*seat) for seat in seats))


async def action_cost(world, script):
    """Milliseconds of the host's CPU, as each person goes through the three acts."""
    with tempfile.TemporaryDirectory() as folder:
        options = ["--no-board", "--json", "--port", "0", "--world", world, "--out", folder]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        with psutil.Popen([*PARIS, "host", *options], **pipes) as host:
            try:
                async with AsyncExitStack() as stack:
                    link = json.loads(host.stdout.readline())["url"]
                    seats = await seated(stack, link, PEOPLE, world, script)
                    began = cpu(host)
                    await hurry(seats, ACTIONS)
                    return 1000 * (cpu(host) - began) / (PEOPLE * ACTIONS)
            finally:
                host.kill()


async def take_part(phone, bot, until):
    """As a person with the page's script does: act now and then, and poll in between."""
    now = time.monotonic()
    acts_at, polls_at = now + bot.rng.uniform(0, THINK), now + bot.rng.uniform(0, POLL)
    while (due := min(acts_at, polls_at)) < until:
        await asyncio.sleep(due - time.monotonic())
        if due == acts_at:
            await bot.act()
            acts_at += bot.rng.uniform(0, 2 * THINK)
        else:
            if await phone.is_behind():
                await phone.reload()
            polls_at += POLL


async def lesson(people, world):
    """The end of the blind act, the reveal and the dial, with a large board. A refusal raises."""
    with (
        tempfile.TemporaryDirectory() as folder,
        Terminal(
            [*PARIS, "host", "--port", 0, "--world", world, "--out", folder], (200, 50)
        ) as board,
    ):
        screen, host = board.wait_for("code "), psutil.Process(board.process.pid)
        address, code = (
            re.search(r"127\.0\.0\.1:\d+", screen),
            re.search(r"code ([A-Z]\S+)", screen),
        )
        waits, memory = [], []

        async def watch():
            while True:
                board.settle(0)
                memory.append(host.memory_info().rss)
                await asyncio.sleep(0.2)

        async def teach():
            for seconds in ACTS[:-1]:
                await asyncio.sleep(seconds)
                board.send("enter")

        watching = asyncio.create_task(watch())
        async with AsyncExitStack() as stack:
            seats = await seated(
                stack, f"http://{address[0]}/{code[1]}", people, world, waits=waits
            )
            await hurry(seats, 9)
            waits.clear()
            began, until = cpu(host), time.monotonic() + sum(ACTS)
            await asyncio.gather(teach(), *(take_part(*seat, until) for seat in seats))
            busy = (cpu(host) - began) / sum(ACTS)
        watching.cancel()
        board.wait_for(lambda text: f"{people:,} joined" in text and "· dial" in text)
    return 1000 * np.quantile(waits, 0.95), max(memory) / 2**20, 100 * busy


def otree_cost(otree, *options):
    if otree and OTREE_LOAD.exists():
        sizes = ["--people", str(PEOPLE), "--rounds", str(ACTIONS)]
        command = [sys.executable, OTREE_LOAD, "--otree", otree, *sizes, *options]
        return json.loads(subprocess.check_output(command))["action_cpu_ms"]


def run(otree=None):
    generated = Settings().world
    forms = asyncio.run(action_cost(generated, script=False))
    yield "CPU of an action, with plain forms (oTree's pages)", forms, otree_cost(otree), "ms"
    scripted = asyncio.run(action_cost(generated, script=True))
    yield "… with the script (oTree's live pages)", scripted, otree_cost(otree, "--live"), "ms"
    if BOWLING_GREEN.exists():
        real = asyncio.run(action_cost(str(BOWLING_GREEN), script=False))
        yield "… with plain forms, on Bowling Green (Millbrook)", real, forms, "ms"
    for people in (300, 1000):
        wait, memory, busy = asyncio.run(lesson(people, generated))
        yield (
            f"{people:,} people and the board, acting every {THINK} s: wait, p95",
            wait,
            None,
            "ms",
        )
        yield "… the host's peak memory", memory, None, "MB"
        yield "… the host's use of one core", busy, None, "%"
