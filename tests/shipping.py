"""Installs the project as users will, and runs it from outside the checkout.

python -m tests.shipping          a wheel built here
python -m tests.shipping git      the last commit, through pip's git support
"""

import json
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

from tests.support import ROOT
from tests.terminal import Terminal
from tests.web.hosting import Phone, command


def install(folder, from_git):
    venv.create(folder / "venv", with_pip=True)
    pip = [folder / "venv" / "bin" / "pip", "--quiet"]
    if from_git:
        package = f"git+{ROOT.as_uri()}"
    else:
        subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", folder, ROOT], check=True)
        (package,) = folder.glob("*.whl")
    subprocess.run([*pip, "install", package], check=True)
    return folder / "venv" / "bin" / "paris"


def check(paris, folder):
    def summary(*arguments):
        return json.loads(subprocess.check_output([paris, *arguments, "--json"], cwd=folder))

    played = summary("autoplay", "--lambda", "1", "--out", "auto.parquet")
    assert summary("replay", "auto.parquet")["ovhr_tk"] == played["ovhr_tk"] > 0.2

    headlines = (ROOT / "paris_tui" / "worlds" / "headlines.txt").read_text("utf-8").splitlines()
    for arguments, keys in (
        (["play", "--out", "play.parquet"], ["enter", "m", "escape"]),
        (["replay", "play.parquet"], []),
    ):
        with Terminal([paris, *arguments], cwd=folder) as terminal:
            terminal.wait_for(lambda text: sum(line in text for line in headlines if line) >= 5)
            for key in (*keys, "q"):
                terminal.send(key)
                terminal.watch(0.5)
            assert terminal.wait() == 0, terminal.parting_words
    assert summary("replay", "play.parquet")["steps"] == 1

    with command("--port", 0, program=[paris], cwd=folder) as host:
        phone = Phone(host.url)
        assert phone.rate().sequence == 1
        assert phone.http.get(phone.root + "room.css").ok


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        check(install(Path(name), sys.argv[1:] == ["git"]), Path(name))
    print("The installed package plays, autoplays, replays and hosts.")
