import re
import signal
import sys
from pathlib import Path

import psutil
import pytest

from paris_tui.engine.events import RATE, SIMULATED
from paris_tui.recording.reader import Session
from tests.support import refusal
from tests.terminal import paris_in_terminal
from tests.web.hosting import Phone

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")


def hosting(*arguments, **options):
    return paris_in_terminal("host", "--port", 0, "--out", "room", *arguments, **options)


def typed_link(terminal):
    text = terminal.wait_for("close the room")
    address, code = re.search(r"127\.0\.0\.1:\d+", text), re.search(r"code ([A-Z]\S+)", text)
    return f"http://{address[0]}/?code={code[1]}"


def test_a_teacher_leads_a_phone_and_some_bots():
    with hosting("--bots", 4, env={"NO_COLOR": "1"}) as terminal:
        phone = Phone(typed_link(terminal))
        phone.rate()
        terminal.wait_for(lambda text: "5 joined, 4 simulated" in text and "□" in text)
        terminal.send("enter")
        terminal.wait_for("Most divisive")
        assert phone.open().name == "reveal"
        terminal.send("q")
        assert terminal.wait() == 0
        assert terminal.restored and "closed, with 5 seats" in terminal.parting_words
    events = Session(Path("room/session.parquet")).events()
    assert ((events.event == RATE) & (events.actor != SIMULATED)).sum() == 1


def test_a_stalled_terminal_holds_up_no_phone_and_a_signal_saves_the_room():
    import termios

    with hosting() as terminal:
        phone = Phone(typed_link(terminal))
        with Path(psutil.Process(terminal.process.pid).terminal()).open("rb", 0) as tty:
            termios.tcflow(tty, termios.TCOOFF)
            for _ in range(60):  # more repaints than Textual queues
                terminal.send("j")
                terminal.watch(0.02)
            assert phone.rate().sequence == 1
            termios.tcflow(tty, termios.TCOON)
        terminal.wait_for("1 rating")
        terminal.process.send_signal(signal.SIGTERM)
        assert terminal.wait() == 0 and terminal.restored
    assert Session(Path("room/session.parquet")).summary()["steps"] == 1


def test_a_closed_window_saves_the_room():
    with hosting() as terminal:
        Phone(typed_link(terminal)).rate()
        terminal.hang_up()
        terminal.wait()
    assert Session(Path("room/session.parquet")).summary()["steps"] == 1


def test_without_a_terminal_it_names_the_way_out():
    assert "--no-board" in refusal("host", "--out", "room")
    assert not Path("room").exists()
