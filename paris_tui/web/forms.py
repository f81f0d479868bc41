"""What each form does to the person who sent it."""

from collections.abc import Mapping

from paris_tui.engine.events import Events
from paris_tui.recording.room_files import AFTER, BEFORE
from paris_tui.views.ratings import buttons, two_answers
from paris_tui.web.limits import Refusal
from paris_tui.web.pace import end_blind_act_if_due, may_go_on, next_act_of
from paris_tui.web.person import BLIND, DIAL, FEED, FINISHED, REVEAL, Person
from paris_tui.web.room import Room
from paris_tui.web.study import FREE, Question

Fields = Mapping[str, str]
NO_RATING = "pass"
PAUSED, INCOMPLETE = 409, 422


def submit(room: Room, person: Person, form: Fields) -> int | None:
    """Returns a status if the person must see their page again to learn why nothing was taken.

    A form with an old sequence number is a double tap or a page from before, and does nothing.
    """
    if form.get("do") == "consent":  # which they have given
        return None
    sequence = _whole(form, "seq")
    check_own(person, form)
    if sequence != person.sequence:
        return None
    if is_paused(room, person):
        return PAUSED
    events = None
    match form.get("do"):
        case "rate" if person.act in (BLIND, REVEAL, DIAL, FEED):  # sent as the act changed, too
            events = _rate(room, person, form)
        case "turn" if may_turn(room, person):
            events = person.seat.turn(_discovery(form))
        case "next" if not room.study:
            # The teacher may have moved them on while this page was open.
            if form.get("from") == person.act and may_go_on(room, person):
                person.act = next_act_of(room, person) or person.act
        case "answer" if person.act in (BEFORE, AFTER):
            if not _answer(room, person, form):
                return INCOMPLETE
        case _:
            raise Refusal(400, "That cannot be done from this page.")
    if events:
        room.record(person, events)
    if person.act == FEED:
        _finish_feed(room, person)
    elif person.act == BLIND:
        end_blind_act_if_due(room, person)
    person.sequence += 1
    room.keep(person)
    return None


def check_own(person: Person, form: Fields) -> None:
    if form.get("seat") != person.tag:
        raise Refusal(403, "That page is not from your seat, so nothing was changed.")


def offered_ratings(room: Room) -> dict[str, float]:
    """By label."""
    return (buttons if room.study and room.study.full_scale else two_answers)(room.world.scale)


def is_paused(room: Room, person: Person) -> bool:
    """Nobody loses a page of questions that they have half filled in."""
    return room.paused and person.act not in (BEFORE, AFTER, FINISHED)


def may_turn(room: Room, person: Person) -> bool:
    if room.study:
        return person.act == FEED and room.study.conditions[person.condition].dial == FREE
    return person.act == DIAL


def chosen(questions: list[Question], form: Fields) -> dict[str, str]:
    """A scale's field holds the number itself, and a list's the place of the choice, from 1."""
    answers = {}
    for question in questions:
        places = map(str, range(1, len(question.choices) + 1))
        values = question.choices if question.is_scale else places
        offered = dict(zip(values, question.choices, strict=True))
        if answer := offered.get(form.get(f"q-{question.name}", "")):
            answers[question.name] = answer
    return answers


def _not_offered(name: str) -> Refusal:
    return Refusal(400, f"That form's {name} is not one that this page offers.")


def _number(form: Fields, name: str) -> float:
    try:
        return float(form[name])
    except (KeyError, ValueError):
        raise _not_offered(name) from None


def _whole(form: Fields, name: str) -> int:
    if not (number := _number(form, name)).is_integer():
        raise _not_offered(name)
    return int(number)


def _discovery(form: Fields) -> float:
    if not 0 <= (discovery := _number(form, "discovery")) <= 1:
        raise _not_offered("discovery")
    return round(discovery, 2)


def _rate(room: Room, person: Person, form: Fields) -> Events:
    seat, place = person.seat, _whole(form, "place")
    if not 0 <= place < len(seat.now.shown):
        raise _not_offered("place")
    if form.get("rating") == NO_RATING:
        events = seat.pass_on(place)
    elif (rating := _number(form, "rating")) in offered_ratings(room).values():
        events = seat.rate(place, rating)
    else:
        raise _not_offered("rating")
    person.lists += 1
    return events


def _answer(room: Room, person: Person, form: Fields) -> bool:
    assert room.study
    when, questions = person.act, room.study.asked(person.act)
    answers = chosen(questions, form)
    if not all(each.optional or each.name in answers for each in questions):
        return False
    person.answers[when] = {each.name: answers.get(each.name, "") for each in questions}
    room.store.answers.add(person.answer_rows(room.study, when))
    person.act = FEED if when == BEFORE else FINISHED
    return True


def _finish_feed(room: Room, person: Person) -> None:
    assert room.study
    if person.lists >= room.study.lists or not person.seat.now.shown:
        person.act = AFTER if room.study.asked(AFTER) else FINISHED
