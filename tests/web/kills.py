"""Kills a busy room at random moments, resumes it, and checks its files against the phones.

    python -m tests.web.kills [N]

Every answer that a phone saw accepted must be there, once and in order. After a kill a phone
sends its unanswered form again, as its user would, and some tap twice anyway.
"""

import asyncio
import csv
import json
import random
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from contextlib import AsyncExitStack
from pathlib import Path

import aiohttp

from paris_tui.engine.events import RATE
from paris_tui.recording.reader import Session
from paris_tui.text import plain
from paris_tui.web.phone import Phone
from tests.support import PARIS

PHONES, KILLS_A_ROOM = 30, 5
LISTS = 20  # after which a phone is put down, and another joins
STUDY = f"""
title = "Kills"
consent = "Yes?"
lists = {LISTS // 2}
conditions = [{{name = "plain", recommender = "nmf"}}, {{name = "dial", dial = "free"}}]
questions = [{{name = "mood", text = "Mood?", when = ["before", "after"], scale = [0, 100]}}]
"""


class Visitor:
    """It writes down each answer that the room has accepted."""

    def __init__(self, phone, rng, tally):
        self.accepted, self.unanswered = [], None
        self._phone, self._rng, self._tally = phone, rng, tally

    @property
    def done(self):
        return len(self.accepted) >= LISTS or self._phone.page.name == "finished"

    async def act(self):
        phone = self._phone
        if not phone.page.name:
            await phone.join()
            return
        form, fields = self.unanswered = self.unanswered or self._choose()
        taps = [phone.submit(form, **fields) for _ in range(1 + (self._rng.random() < 0.1))]
        replies = await asyncio.gather(*taps, return_exceptions=True)
        failures = [reply for reply in replies if isinstance(reply, Exception)]
        if len(failures) < len(replies):
            self.unanswered = None
            if "rating" in fields:
                self.accepted.append((plain(form.title), float(fields["rating"])))
            elif "q-mood" in fields:
                self.accepted.append(("mood", float(fields["q-mood"])))
            self._tally["double taps"] += len(taps) - 1
        if failures:
            raise failures[0]

    def _choose(self):
        page, rng = self._phone.page, self._rng
        form = rng.choice(
            next(filter(None, map(page.forms, ("rate", "answer", "consent", "next"))))
        )
        offered = {
            name: [v for v in values if v != "pass"] for name, values in form.choices.items()
        }
        return form, {name: rng.choice(values) for name, values in offered.items()}


async def start(*options):
    command = [*PARIS, "host", "--no-board", "--json", *map(str, options)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    host = await asyncio.create_subprocess_exec(*command, **pipes)
    line = await host.stdout.readline()
    assert line, (await host.stderr.read()).decode()
    return host, json.loads(line)["url"]


def stored(folder):
    """Each seat's answers, in the order in which they were given."""
    session, seats = Session(folder / "session.parquet"), defaultdict(list)
    events, header = session.events(), session.header
    for row in (events.event == RATE).nonzero()[0]:
        title = plain(header.titles[events.item[row]])
        seats[header.users[events.user[row]]].append((title, events.rating.item(row)))
    if (folder / "answers.csv").exists():
        for row in csv.DictReader((folder / "answers.csv").read_text("utf-8-sig").splitlines()):
            seat = seats[row["user"]]
            seat.insert(0 if row["when"] == "before" else len(seat), ("mood", float(row["answer"])))
    return list(seats.values())


async def one_room(folder, kills, study, rng, tally):
    """Yields its faults."""
    (folder / "study.toml").write_text(STUDY)
    options = ["--study", folder / "study.toml"] * study
    host, link = await start("--out", folder / "room", "--port", 0, *options)
    visitors, present = [], [None] * PHONES
    async with AsyncExitStack() as stack:
        stack.callback(lambda: host.returncode is None and host.kill())

        async def keep_acting(place):
            while True:
                if not present[place] or present[place].done:
                    phone = await stack.enter_async_context(Phone(link, script=rng.random() < 0.5))
                    visitors.append(visitor := Visitor(phone, rng, tally))
                    present[place] = visitor
                try:
                    await present[place].act()
                except (aiohttp.ClientConnectionError, aiohttp.ClientPayloadError):
                    return

        for _ in range(kills):
            load = asyncio.gather(*map(keep_acting, range(PHONES)))
            await asyncio.sleep(rng.uniform(0.1, 0.8))
            host.kill()
            await asyncio.gather(load, host.communicate())
            tally["forms on their way at a kill"] += sum(bool(v.unanswered) for v in present)
            host, _ = await start("--resume", folder / "room")
        await asyncio.gather(*(each.act() for each in visitors if each.unanswered))
        host.terminate()
        _, said = await host.communicate()
    assert host.returncode == 0, said.decode()
    heard = Counter(tuple(each.accepted) for each in visitors if each.accepted)
    kept = Counter(map(tuple, stored(folder / "room")))
    tally["answers accepted"] += sum(len(each.accepted) for each in visitors)
    for answers in heard - kept:
        yield f"no seat holds what a phone saw accepted: {answers}"
    for answers in kept - heard:
        yield f"no phone gave what a seat holds: {answers}"


async def run(count, seed=0, kills_a_room=KILLS_A_ROOM):
    """The faults found, and a tally of what was done. Classes and studies take turns."""
    rng, found, tally = random.Random(seed), [], Counter()
    for number, done in enumerate(range(0, count, kills_a_room)):
        with tempfile.TemporaryDirectory() as name:
            faults = one_room(Path(name), min(kills_a_room, count - done), number % 2, rng, tally)
            found += [f"room {number}: {fault}" async for fault in faults]
    return found, tally


if __name__ == "__main__":
    kills = int(sys.argv[1]) if len(sys.argv) > 1 else 100
    found, tally = asyncio.run(run(kills))
    print(*(f"{count:7,}  {what}" for what, count in sorted(tally.items())), *found, sep="\n")
    print(f"{kills} kills, {len(found)} faults")
    sys.exit(bool(found))
