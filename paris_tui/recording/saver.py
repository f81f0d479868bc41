"""Rewrites a play session after each action, off the caller's thread."""

import os
import threading
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from paris_tui.engine.events import Events
from paris_tui.engine.run.play import Play
from paris_tui.errors import ParisError
from paris_tui.recording.destination import Destination

if TYPE_CHECKING:
    from paris_tui.recording.header import Mode


class Request(NamedTuple):
    """What is to be where. A session with nothing done in it has no events, and no file."""

    events: Events | None
    destination: Destination


class Saver:
    """`save` returns at once, and a burst of saves becomes one write.

    `report` is called on the saver's thread after each write, so it must not wait for the
    thread that calls `close`. Then `saved` and `error` tell how things stand.
    """

    def __init__(
        self,
        play: Play,
        destination: Destination,
        *,
        carrying_on: bool = False,
        mode: "Callable[[], Mode]" = lambda: "open",
    ) -> None:
        self.destination = destination
        self.error: str | None = None
        self.exists = carrying_on  # whether the file holds this session
        self.report: Callable[[], object] = lambda: None
        self._play, self._carrying_on, self._mode = play, carrying_on, mode
        self._written = Request(play.events if carrying_on else None, destination)
        self._wanted = self._tried = self._written
        self._closing = False
        self._changed = threading.Condition()
        self._thread = threading.Thread(target=self._run, name="saver", daemon=True)

    @property
    def saved(self) -> bool:
        """Whether the play, as it stands, is on the disk."""
        events, destination = self._written
        return events is self._events() and destination is self._wanted.destination

    def start(self) -> None:
        """Call this once the first frame is drawn: it loads pyarrow, which takes a while."""
        if self._thread.ident is None:
            self._thread.start()

    def save(self, elsewhere: Destination | None = None) -> None:
        """Store the play as it stands, from now on in another file if one is given."""
        with self._changed:
            if self.exists and not os.path.exists(self.destination.path):  # noqa: PTH110
                self._written = Request(None, self.destination)  # somebody deleted it
            if elsewhere or not self.saved or self._wanted is not self._written:
                self._wanted = Request(self._events(), elsewhere or self._wanted.destination)
                self._changed.notify()

    def close(self) -> None:
        """Finish writing, with one more try if the last failed."""
        self.save()
        with self._changed:
            self._closing = True
            self._changed.notify()
        if self._wanted is not self._written:
            self.start()
        if self._thread.ident is not None:
            self._thread.join()
        self.destination.release()

    def _events(self) -> Events | None:
        return self._play.events if self._play.actions or self._carrying_on else None

    def _run(self) -> None:
        from paris_tui.recording.writer import Writer

        writer = Writer(self._play.world, self._play.settings, "play")
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._closing or self._tried is not self._wanted)
                if self._tried is self._wanted:
                    return
                self._tried = request = self._wanted
            events, destination = request
            if destination is not self.destination:
                self.destination.release()
                self.destination, self.exists = destination, False
            try:
                if events is not None:
                    with writer.recording(destination) as recording:
                        recording.mode = self._mode()
                        recording.add(events)
                elif self.exists:
                    destination.remove()
                self._written, self.exists, self.error = request, events is not None, None
            except ParisError as error:
                self.error = str(error)
            except Exception as error:  # if this thread died, saving would stop without a word
                self.error = f"Cannot save {destination.path}: {error!r}."
            self.report()
