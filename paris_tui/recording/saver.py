"""Rewrites a play session after each action, off the caller's thread."""

import threading
from collections.abc import Callable

from paris_tui.engine.events import Events
from paris_tui.engine.play import Play
from paris_tui.errors import ParisError
from paris_tui.recording.destination import Destination


class Saver:
    """`save` returns at once, and a burst of saves becomes one write.

    `report` is called on the saver's thread after each write, so it must not wait for the
    thread that calls `close`. Then `saved` and `error` tell how things stand.
    """

    def __init__(
        self,
        play: Play,
        destination: Destination,
        report: Callable[[], None] = lambda: None,
        *,
        carrying_on: bool = False,
    ) -> None:
        self.destination = destination
        self.error: str | None = None
        self.exists = carrying_on  # whether the file holds this session
        self._play, self._report, self._carrying_on = play, report, carrying_on
        self._wanted = self._written = self._snapshot()
        self._tried: object = self._wanted
        self._closing = False
        self._changed = threading.Condition()
        self._thread = threading.Thread(target=self._run, name="saver", daemon=True)

    @property
    def saved(self) -> bool:
        """Whether everything that was asked for is on the disk."""
        return self._written is self._wanted

    def start(self) -> None:
        """Call this once the first frame is drawn: it loads pyarrow, which takes a while."""
        self._thread.start()

    def save(self, elsewhere: Destination | None = None) -> None:
        """Store the play as it stands, from now on in another file if one is given."""
        with self._changed:
            self._wanted = self._snapshot(elsewhere or self._wanted[1])
            self._changed.notify()

    def close(self) -> None:
        """Finish writing, with one more try if the last failed."""
        with self._changed:
            self._closing, self._tried = True, self._written
            self._changed.notify()
        if self._thread.ident is None and not self.saved:
            self.start()
        if self._thread.ident is not None:
            self._thread.join()
        self.destination.release()

    def _snapshot(self, to: Destination | None = None) -> tuple[Events | None, Destination]:
        """A session with nothing done in it has no file."""
        worth_keeping = self._play.actions or self._carrying_on
        return self._play.events if worth_keeping else None, to or self.destination

    def _run(self) -> None:
        from paris_tui.recording.writer import Writer

        writer = Writer(self._play.world, self._play.settings, "play")
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._closing or self._tried is not self._wanted)
                if self._tried is self._wanted or self.saved:
                    return
                self._tried = wanted = self._wanted
            events, destination = wanted
            if destination is not self.destination:
                self.destination.release()
                self.destination, self.exists = destination, False
            try:
                if events is not None:
                    with writer.recording(destination) as recording:
                        recording.add(events)
                elif self.exists:
                    destination.remove()
                self._written, self.exists, self.error = wanted, events is not None, None
            except ParisError as error:
                self.error = str(error)
            self._report()
