"""A stand-in on loopback for the sources of the named worlds, with small files of our own.

    with serving(folder) as mirror:
        paris("inspect", "brexit", env=os.environ | mirror.environment)

Or import the fixture `mirror`, which points this process and its children at one.
"""

import hashlib
import os
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace

import pytest

from paris_tui.worlds.catalogue import CONVERSATIONS
from tests.worlds.samples import write_polis, write_voteview

# The product holds even a mirror to its checksums, so a child process is told of ours at start-up.
STARTUP = """\
from paris_tui.worlds.catalogue import CONVERSATIONS
for world in CONVERSATIONS.values():
    for name, remote in world.files.items():
        world.files[name] = remote._replace(checksum={checksums!r}[name])
"""


class Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        super().do_GET()

    def copyfile(self, source, destination):
        data = source.read()
        destination.write(data[: len(data) // 2] if self.path in self.server.cut else data)

    def log_message(self, *_):
        """Tests read `asked` instead."""


@contextmanager
def serving(folder):
    """Serves every Polis world, and both chambers of congresses 114 and 117.

    `asked` lists the paths requested; a path added to `cut` breaks off half-way.
    """
    folder = Path(folder)
    for world in CONVERSATIONS.values():
        write_polis(folder / world.folder)
    for stem in ("S114", "H114", "S117", "H117"):
        write_voteview(folder / "voteview", stem)
    checksums = {
        name: hashlib.sha256((folder / world.folder / name).read_bytes()).hexdigest()
        for name in ("votes.csv", "comments.csv", "participants-votes.csv")
    }
    (folder / "sitecustomize.py").write_text(STARTUP.format(checksums=checksums))
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        server.asked, server.cut = [], set()
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        environment = {
            "PARIS_MIRROR": f"http://127.0.0.1:{server.server_port}",
            "PYTHONPATH": os.pathsep.join(filter(None, [str(folder), os.getenv("PYTHONPATH")])),
        }
        try:
            yield SimpleNamespace(
                folder=folder,
                environment=environment,
                checksums=checksums,
                asked=server.asked,
                cut=server.cut,
            )
        finally:
            server.shutdown()


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    with serving(tmp_path / "mirror") as served:
        for name, value in served.environment.items():
            monkeypatch.setenv(name, value)
        for world in CONVERSATIONS.values():
            for name, remote in world.files.items():
                ours = remote._replace(checksum=served.checksums[name])
                monkeypatch.setitem(world.files, name, ours)
        yield served
