"""Rooms on loopback, and a phone with no browser."""

import asyncio
import json
import signal
import subprocess
import threading
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import urljoin

import requests

from paris_tui.cli.rooms import new_room_for, resumed_room_for
from paris_tui.web import phone
from paris_tui.web.server import serving
from tests.support import PARIS

STUDY = """\
title = "Does a dial change what people read?"
consent = '''We store your ratings & answers.

You may <stop> at any time.'''
lists = 3
finish_url = "https://example.org/done?cc=ABC123"

[[conditions]]
name = "control"
recommender = "nmf"
dial = "hidden"
labels = false

[[conditions]]
name = "dial"
recommender = "bridge"
lambda = 0.4
dial = "free"
labels = true

[[questions]]
name = "warmth"
text = "How warmly do you feel toward the other side?"
when = ["before", "after"]
scale = [0, 10]
ends = ["Cold", "Warm"]

[[questions]]
name = "news"
text = "Where do you get <b>news</b>?"
when = ["after"]
choices = ["Radio", "=1+1", "<i>Friends</i>"]
"""


def study_file(text=STUDY):
    path = Path("study.toml")
    path.write_text(text, encoding="utf-8")
    return path


@contextmanager
def command(*arguments, program=PARIS, **options):
    """The real `paris host`. The process has the keys of its JSON line as attributes."""
    words = [*program, "host", "--no-board", "--json", *map(str, arguments)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "stdin": subprocess.DEVNULL}
    with subprocess.Popen(words, encoding="utf-8", **pipes, **options) as process:
        try:
            line = process.stdout.readline()
            assert line, process.stderr.read()
            vars(process).update(json.loads(line))
            yield process
        finally:
            process.kill()


def close(process, how=signal.SIGTERM):
    """Returns all that it said."""
    process.send_signal(how)
    out, err = process.communicate(timeout=30)
    assert process.returncode == 0, err
    return out + err


class Hosted:
    """A room in this process, whose controls the test holds, as the board would."""

    def __init__(self, *, resume=False, study=None, led=False, public_url=None, **given):
        self._stack = ExitStack()
        opening = resumed_room_for if resume else new_room_for
        port = None if resume else 0
        self.room, listener = opening(self._stack, Path("room"), given, study, port, False, led)
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._serving = serving(self.room, listener, public_url)
        self.address = self.call(self._serving.__aenter__())
        self.url = self.address.local
        self.root = urljoin(self.url, "./")

    def call(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(30)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.call(self._serving.__aexit__(None, None, None))
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()
        self._stack.close()


class Page(phone.Page):
    def __init__(self, reply):
        self.status, self.html, self.text = reply.status_code, reply.text, ""
        super().__init__(reply.text)
        self.items = self.forms("rate")
        self.titles = [form.title for form in self.items]

    def handle_data(self, data):
        super().handle_data(data)
        self.text += data


class Phone:
    def __init__(self, url):
        self.http, self.root = requests.Session(), urljoin(url, "./")
        self.http.trust_env, self.seat = False, None
        self.open(url)

    def _show(self, reply):
        self.page = Page(reply)
        self.seat = self.page.stage.partition(" ")[0] or self.seat
        return self.page

    def open(self, path="./"):
        return self._show(self.http.get(urljoin(self.root, path), timeout=30))

    def post(self, fields, **options):
        return self._show(self.http.post(self.root, fields, timeout=30, **options))

    def do(self, what, **fields):
        return self.post({"seq": self.page.sequence, "seat": self.seat, "do": what} | fields)

    def rate(self, rating=10, place=0):
        return self.post(self.page.items[place].hidden | {"rating": rating})

    def answer_as(self, camp, world, times=1):
        """As a loyal member of that camp would."""
        for _ in range(times):
            side = world.camps.items[world.titles.index(self.page.titles[0])]
            self.rate(world.scale.high if side == camp else world.scale.low)
        return self.page

    def go_on(self):
        return self.do("next", **{"from": self.page.name})
