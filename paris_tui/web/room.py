"""Who is in a room, and where it has got to. Use it on the server's event loop."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from paris_tui.engine.events import RATE, Events
from paris_tui.engine.world import World
from paris_tui.errors import ParisError
from paris_tui.recording.destination import Destination
from paris_tui.recording.room_files import BEFORE, SESSION
from paris_tui.settings import Settings
from paris_tui.views.world import WorldView
from paris_tui.web.admission import IDS, Admission, Ticket
from paris_tui.web.database import add_event, as_row, set_person, set_value
from paris_tui.web.event_table import EventTable
from paris_tui.web.limits import MOST_SEATS, Refusal
from paris_tui.web.person import BLIND, DIAL, FEED, REVEAL, Person
from paris_tui.web.shared_model import SharedModel
from paris_tui.web.store import Store
from paris_tui.web.study import Study
from paris_tui.web.vote import VoteCount, count_votes, with_camps, with_exposure


class Room:
    """A change is made at once and queued for the disk: nobody hears of it until `store.saved`.

    A room is `led` if a teacher moves it from act to act; otherwise each goes at their own pace.
    """

    def __init__(
        self,
        store: Store,
        admission: Admission,
        models: list[SharedModel],
        study: Study | None,
        led: bool,
    ) -> None:
        self.store, self.admission, self.models, self.study, self.led = (
            store,
            admission,
            models,
            study,
            led,
        )
        self.folder, self.code = store.path, admission.code
        self.settings: Settings = models[0].simulation.settings
        self._use(models[0].crowd)
        self.voting = not self.world.users
        self.acts = (FEED,) if study else (BLIND, REVEAL) if self.voting else (BLIND, REVEAL, DIAL)
        self.act, self.paused = self.acts[0], False
        self.people: dict[int, Person] = {}
        self.ratings = self.changes = 0
        self._holders: dict[tuple[str, str], int] = {}  # seats, by ticket and by participant's id
        self._joined = self._last_event = 0
        self._count = VoteCount(models[0])

    @property
    def unsaved(self) -> str | None:
        return self.store.unsaved

    @property
    def events(self) -> list[EventTable]:
        return [model.events for model in self.models]

    async def next_act(self) -> None:
        """Whoever has not answered yet stays in the first act, as those who join later do."""
        if self.act != self.acts[-1]:
            self.act, self.paused = self.acts[self.acts.index(self.act) + 1], False
            self._set(act=self.act, paused=False)
            self._count_votes()
            for person in self.people.values():
                behind = self.acts.index(person.act) < self.acts.index(self.act)
                if behind and (person.lists or person.act != BLIND):
                    person.act = self.act
                    self.keep(person)
        await self.store.saved()

    async def pause(self, paused: bool) -> None:
        self.paused = paused
        self._set(paused=paused)
        await self.store.saved()

    async def write_session(self) -> Path:
        """Of all that has happened, which is saved first."""
        await self.store.saved()
        async with self.store.turn:
            if not self.people:
                raise ParisError("Nobody is in the room, so there is no session to write.")
            worlds = [model.simulation.world for model in self.models]
            events = [table.since(0) if table.size else None for table in self.events]
            await self.store.aside(self._write_session, worlds, events)
        return self.folder / SESSION

    def _write_session(self, worlds: list[World], events: list[Events | None]) -> None:
        from paris_tui.recording.room import ModelEvents, save_room  # Arrow takes 50 MB

        if self.voting and events[0]:
            worlds = [count_votes(worlds[0], events[0], self.world, self.settings)]
            events = [with_exposure(with_camps(events[0], worlds[0]), worlds[0])]
        conditions = [each.described() for each in self.study.conditions] if self.study else []
        names = [each["name"] for each in conditions] or [None]
        models = [*map(ModelEvents, names, worlds, events)]
        with Destination(self.folder / SESSION, force=True) as destination:
            save_room(destination, self.settings, models, conditions, self.voting)
        if self.study:
            with self.store.refusals("save"):
                self.store.answers.save()

    async def writable(self) -> None:
        """While the disk refuses, nothing more is taken."""
        if self.unsaved:
            await self.store.saved()

    def holder(self, ticket: Ticket) -> Person | None:
        seats = (self._holders.get(claim, 0) for claim in _claims(ticket))
        return next((self.people[seat] for seat in seats if seat in self.people), None)

    def check_space(self) -> None:
        if self._joined >= MOST_SEATS:
            raise Refusal(403, f"This room is full: it has given out all {MOST_SEATS:,} seats.")

    def join(self, ticket: Ticket) -> Person:
        self.check_space()
        study, number = self.study, self._joined + 1
        condition = study.assign(self._joined) if study else 0
        seat, events = self.models[condition].join(number, ticket.simulated)
        self.people[number] = person = Person(
            number=number,
            key=ticket.key,
            simulated=ticket.simulated,
            condition=condition,
            act=BEFORE if study and study.asked(BEFORE) else self.acts[0],
            seat=seat,
        )
        self._holders |= dict.fromkeys(_claims(ticket), number)
        if ticket.ids:
            self.store.identities.add([(person.name, *(ticket.ids.get(n, "") for n in IDS))])
        self._joined = number
        self._set(joined=number)
        self.record(person, events)
        self.keep(person)
        return person

    def events_of(self, person: Person) -> Events:
        return self.models[person.condition].events.of(person.user)

    def record(self, person: Person, events: Events) -> None:
        """Queue one event. `keep` the person too, before anything is awaited."""
        self._last_event += 1
        self.store.write(add_event(self._last_event, person.number, as_row(events)))
        table = self.models[person.condition].events
        table.add(with_camps(events, self.world) if self.voting else events)
        self.ratings += events.event.item() == RATE

    def keep(self, person: Person) -> None:
        self.store.write(set_person(person.number, person.stored()))
        self.changes += 1

    def withdraw(self, person: Person) -> None:
        model = self.models[person.condition]
        self.ratings -= int((self.events_of(person).event == RATE).sum())
        model.events = model.events.without(person.user)
        del self.people[person.number]
        self._holders = {c: seat for c, seat in self._holders.items() if seat != person.number}
        self.store.erase(person.number, person.name)
        if self._count.votes is not None:
            self._count_votes()
        self.changes += 1

    def votes_counted(self) -> int | None:
        """Counts them again if there are more, but not so often that it slows the room."""
        if self._count.is_due(self.ratings):
            self._count_votes()
        return self._count.votes

    def _count_votes(self) -> None:
        if self.voting and self.models[0].events.size:
            self._count.take()
            self._use(self._count.world)
            self.changes += 1

    def resume(self, values: dict[str, Any], people: Iterable[Person], last_event: int) -> None:
        """Its models have had their events already."""
        self.act, self._joined = values.get("act", self.act), values.get("joined", 0)
        self.paused = self.led and values.get("paused", False)
        self.people = {person.number: person for person in people}
        self.ratings = sum(int((t.since(0).event == RATE).sum()) for t in self.events if t.size)
        self._last_event = last_event
        self._holders = {("key", person.key): seat for seat, person in self.people.items()}
        if any(person.act == REVEAL for person in self.people.values()):
            self._count_votes()

    def recognise(self, person: Person, participant: str) -> None:
        self._holders["id", participant] = person.number

    def _use(self, world: World) -> None:
        self.world, self.view = world, WorldView.of(world)

    def _set(self, **values: Any) -> None:
        self.store.write(*(set_value(name, value) for name, value in values.items()))
        self.changes += 1


def _claims(ticket: Ticket) -> list[tuple[str, str]]:
    participant = ticket.ids.get(IDS[0])
    return [("key", ticket.key), *([("id", participant)] if participant else [])]
