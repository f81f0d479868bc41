"""When a person in a class moves from one act to the next."""

from paris_tui.engine.events import Events
from paris_tui.views import tour
from paris_tui.web.person import BLIND, Person
from paris_tui.web.room import Room

KEPT_FOR_THE_DIAL = 3  # items still on offer, for each one answered while the teacher waits


def next_act_of(room: Room, person: Person) -> str | None:
    """Where they can go by themselves, which is never past the teacher."""
    reached = room.acts[: room.acts.index(room.act) + 1] if room.led else room.acts
    return reached[reached.index(person.act) + 1] if person.act in reached[:-1] else None


def may_go_on(room: Room, person: Person) -> bool:
    """The first act can be cut short to catch up with the class, or after its usual length."""
    begun = person.ready or person.lists >= tour.ANSWERS
    if person.act == BLIND and not (room.led or begun):
        return False
    return next_act_of(room, person) is not None


def must_wait(room: Room, person: Person, events: Events) -> bool:
    """In a small world the quick would use up their own side, and leave the dial nothing."""
    if not person.ready or next_act_of(room, person):
        return False
    return person.seat.now.pool <= KEPT_FOR_THE_DIAL * person.lists or tour.ran_short(events)


def end_blind_act_if_due(room: Room, person: Person) -> None:
    if not person.ready:
        more = room.voting or tour.answers_to_go(room.events_of(person))
        person.ready = not (more and person.seat.now.shown)
    if person.ready:
        person.act = next_act_of(room, person) or person.act
