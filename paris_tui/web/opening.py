"""Opens a room: a new one, or the one that a folder holds."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Self

from paris_tui.engine.events import Events
from paris_tui.engine.world import World
from paris_tui.errors import ParisError
from paris_tui.settings import Settings
from paris_tui.web.admission import Admission
from paris_tui.web.database import set_value
from paris_tui.web.room import Room
from paris_tui.web.shared_model import SharedModel
from paris_tui.web.store import Store
from paris_tui.web.study import Study


@dataclass(frozen=True)
class OpenedWith:
    """What a folder says that its room was opened with."""

    settings: Settings
    fingerprint: str
    study: str | None
    port: int

    @classmethod
    def read(cls, store: Store) -> Self:
        with store.refusals("open"):
            values: Mapping[str, Any] = store.database.values()
        if "settings" not in values:
            raise ParisError(f"The room in {store.path} never opened; start a new one.")
        settings = Settings.of(values["settings"])
        return cls(settings, values["fingerprint"], values["study"], values["port"])


def new_room(
    path: Path, world: World, settings: Settings, study: Study | None, led: bool, port: int
) -> Room:
    """The folder is made last, so that a refusal leaves nothing behind."""
    models, admission = _models(world, settings, study), Admission.new()
    store = Store.create(path)
    values = {
        "settings": asdict(settings) | {"world": world.address},
        "fingerprint": world.fingerprint,
        "study": study and study.source,
        "port": port,
        "code": admission.code,
        "secret": admission.secret,
    }
    if study:
        store.keep_study(study.source, [], [])
    store.commit([set_value(name, value) for name, value in values.items()], scrub=False)
    return Room(store, admission, models, study, led)


def resumed_room(
    store: Store, world: World, settings: Settings, study: Study | None, led: bool, port: int
) -> Room:
    models, database = _models(world, settings, study), store.database
    with store.refusals("open"):
        values, stored, batches = database.values(), database.people(), list(database.events())
        last_event, identities = database.last_event(), store.stored_identities()
    people = []
    if stored:
        events = Events.join([Events(**columns) for columns in batches])
        for number, model in enumerate(models):
            if own := [each for each in stored if each["condition"] == number]:
                people += model.resume(own, events)
    people.sort(key=lambda person: person.number)
    room = Room(store, Admission(values["code"], values["secret"]), models, study, led)
    room.resume(values, people, last_event)
    if study:
        named = {person.name: person for person in people}
        identities = [row for row in identities if row[0] in named]
        for user, participant, *_ in identities:
            room.recognise(named[user], participant)
        answers = [row for p in people for when in p.answers for row in p.answer_rows(study, when)]
        store.keep_study(study.source, identities, answers)
    # A kill may have cut a withdrawal short.
    store.commit([set_value("port", port)], scrub=values.get("erasing", False))
    return room


def _models(world: World, settings: Settings, study: Study | None) -> list[SharedModel]:
    if study and not world.users:
        raise ParisError(
            f"A study needs a crowd for its recommenders to learn from, and {world.name} has only "
            "statements. Give each a side, which makes it a topic file."
        )
    if study:
        return [SharedModel(world, each.settings) for each in study.conditions]
    return [SharedModel(world, settings)]
