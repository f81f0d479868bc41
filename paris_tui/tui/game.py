"""A play and its file, from opening to closing."""

import os
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from paris_tui.engine.progress import watching
from paris_tui.engine.run.history import History
from paris_tui.engine.run.play import Play
from paris_tui.engine.world import World
from paris_tui.recording.destination import CannotSave, Destination
from paris_tui.recording.saver import Saver
from paris_tui.settings import GENERATED, NEWCOMER, Settings, Source
from paris_tui.settings.run import names_own_code
from paris_tui.shell import expanded
from paris_tui.tui.threads import Progress
from paris_tui.views.controls import Controls
from paris_tui.views.tour import RECOMMENDER
from paris_tui.worlds import load_world

if TYPE_CHECKING:
    from paris_tui.recording.header import Mode
    from paris_tui.recording.reader import Session

INSTANT = 1_000_000  # users × items × rank: a loading screen would only flash


@dataclass(frozen=True)
class GameSetup:
    """What to open. Making one is quick, and `open` does the slow part."""

    settings: Settings
    destination: Destination | None = None  # by default, a new file in the sessions folder
    world: World | None = None  # if it is loaded already
    session: "Session | None" = None  # to go on from
    step: int | None = None
    download: bool = True
    carrying_on: bool = False  # whether `destination` is the session's own file
    mode: "Mode" = "open"
    default_recommender: bool = False  # whether it is to follow a change of user or world

    @classmethod
    def new(cls, given: Mapping[str, Any], mode: "Mode" = "open") -> Self:
        """The paper's recommender for the paper's users, and for others one that works for them."""
        options = {**given, "user": given.get("user") or (NEWCOMER if mode == "tour" else None)}
        if default := "recommender" not in given:
            papers = given.get("world", GENERATED) == GENERATED and options["user"] != NEWCOMER
            options["recommender"] = Settings.recommender if papers else RECOMMENDER
        return cls(Settings(**options), mode=mode, default_recommender=default)

    @classmethod
    def resuming(
        cls, session: "Session", given: Mapping[str, Any], step: int | None = None
    ) -> Self:
        from paris_tui.recording.resume import resumed_settings

        settings = resumed_settings(session.header, given)
        return cls(settings, session=session, step=step, download="world" in given)

    @property
    def instant(self) -> bool:
        settings = self.settings
        small = settings.n_users * settings.n_items * settings.rank <= INSTANT
        plain = settings.solver == "fast" and not names_own_code(settings.recommender)
        return settings.world == GENERATED and small and plain and not self.session

    def open(self, progress: Progress = lambda doing, done, total: None) -> "Game":
        settings, history = self.settings, None
        world = self.world or load_world(
            settings,
            download=self.download,
            progress=lambda done, total: progress("Loading the ratings", done, total),
        )
        if self.session:
            from paris_tui.recording.resume import resumed_world

            world = resumed_world(self.session.header, world)
            history = History.up_to(self.session.events(), self.session.header, self.step)
        progress("Fitting the recommender", 0, 0)
        with watching(partial(progress, "Fitting the recommender")):
            return Game(world, Play(world, settings, history), self)


class Game:
    def __init__(self, world: World, play: Play, setup: GameSetup) -> None:
        self.world, self.play = world, play  # the play's own world may have a newcomer added
        self.controls, self._setup = Controls(play, setup.mode), setup
        self.opening = self.controls.perform(())
        self.failure: str | None = None  # why the session is not where it was meant to be
        destination = setup.destination or Destination.for_session(world.name)
        if setup.session:  # the copy of a private session is private too
            destination.keep_mode_of(setup.session.path)
        self.saver = Saver(
            play, destination, carrying_on=setup.carrying_on, mode=self.controls.mode
        )
        try:
            if setup.destination:
                destination.claim()
        except CannotSave as error:
            self.saver.error = str(error)

    def as_user(self, user: str) -> GameSetup:
        return replace(self._again(user=user), world=self.world)

    def in_world(self, world: str) -> GameSetup:
        """The options that were for this world stay behind."""
        source: dict[str, Any] = asdict(Source(world=world, seed=self.play.settings.seed))
        return self._again(**source, user=None, known=None, items=None)

    def save_to(self, typed: str) -> Path:
        """Go on in a new file. In a folder, it keeps its name."""
        path = expanded(typed)
        in_folder = typed.endswith(("/", os.sep)) or os.path.isdir(path)  # noqa: PTH112
        if in_folder:
            path /= self.saver.destination.path.name
        elif path.suffix.lower() != ".parquet":  # or the browser would not list it
            path = Path(f"{path}.parquet")
        destination = Destination(path)
        destination.claim()
        self.saver.save(destination)
        return destination.path

    def close(self) -> None:
        """Finish the file. If the disk refuses, a private temporary folder is better than loss."""
        self.saver.close()
        if self.saver.saved or self.failure:
            return
        self.failure = self.saver.error or "The session could not be saved."
        with suppress(OSError, CannotSave):
            spare = Path(tempfile.mkdtemp(prefix="paris-")) / "session.parquet"
            self.saver = Saver(self.play, Destination(spare), mode=self.controls.mode)
            self.saver.close()

    def _again(self, **changes: Any) -> GameSetup:
        """A new play, which starts in the bubble again."""
        given = asdict(self.play.settings) | changes | {"discovery": 0.0}
        if self._setup.default_recommender:
            del given["recommender"]
        return GameSetup.new(given, "blind" if self._setup.mode == "blind" else "open")
