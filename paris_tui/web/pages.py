"""Which page a person is on, and the views that it draws."""

import math
import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from paris_tui.engine.events import Events
from paris_tui.engine.people.placement import PROBING
from paris_tui.views import tour, vote
from paris_tui.views.guidance import ending
from paris_tui.views.ratings import two_answers
from paris_tui.views.reveal import CAPTIONS, by_origin, reveal_of
from paris_tui.views.scene import Scene, scene_of
from paris_tui.web.forms import chosen, is_paused, may_turn, offered_ratings
from paris_tui.web.pace import may_go_on, must_wait
from paris_tui.web.person import BLIND, DIAL, FEED, FINISHED, REVEAL, Person
from paris_tui.web.rendering import render
from paris_tui.web.room import Room
from paris_tui.web.study import HIDDEN, Study


def consent_page(study: Study) -> str:
    return render("consent", study=study, paragraphs=re.split(r"\n\s*\n", study.consent))


def stage_of(room: Room, person: Person) -> str:
    """It changes whenever the person's page would."""
    counted = room.votes_counted() if room.voting and person.act == REVEAL else 0
    paused = is_paused(room, person)
    return f"{person.tag} {person.act} {person.sequence} {room.act} {paused:d} {counted}"


def page_for(room: Room, person: Person, form: Mapping[str, str] | None = None) -> str:
    """`form` is one that was not taken."""
    if is_paused(room, person):
        return _render("paused", room, person, waiting=True)
    if person.act == FINISHED:
        return _render("finished", room, person)
    if study := room.study:
        if person.act == FEED:
            return _feed(room, study, person)
        questions = study.asked(person.act)
        answers = chosen(questions, form or {})
        missing = [q for q in questions if form and not q.optional and q.name not in answers]
        return _render(
            "questions", room, person, questions=questions, chosen=answers, missing=missing
        )
    return {BLIND: _blind, REVEAL: _reveal, DIAL: _dial}[person.act](room, person)


def reveal_page(room: Room, person: Person) -> str | None:
    """For someone at the dial, whose phone may have slept through the reveal."""
    return _reveal(room, person) if person.act == DIAL and not room.paused else None


def _render(page: str, room: Room, person: Person, **values: Any) -> str:
    return render(
        page,
        stage=stage_of(room, person),
        person=person,
        steps=[]
        if room.study
        else [(tour.ACT_TITLES[act], act == person.act) for act in room.acts],
        study=room.study,
        answers=offered_ratings(room),
        credit=room.view.credit,
        **values,
    )


def _scene(room: Room, person: Person, blind: bool) -> tuple[Scene, Events]:
    events = room.events_of(person)
    return scene_of(room.view, person.seat.now, events, blind=blind), events


def _blind(room: Room, person: Person) -> str:
    scene, events = _scene(room, person, blind=True)
    if must_wait(room, person, events):
        return _render("waiting", room, person, waiting=True)
    advice, progress, total = tour.blind_advice(scene).state, tour.progress(scene), tour.ANSWERS
    if room.voting:
        total = len(room.world.items)
        advice, progress = vote.ADVICE, f"{scene.lists} of {total}"
    elif person.ready:
        advice = "That is enough for your reveal. Carry on if you like, until the host starts it."
        progress = f"{scene.lists} answered"
    return _render(
        "blind",
        room,
        person,
        scene=scene,
        question=tour.question(scene),
        advice=advice,
        progress=progress,
        total=total,
        behind=room.led and room.act != BLIND,
        may_go_on=may_go_on(room, person),
    )


def _reveal(room: Room, person: Person) -> str:
    if room.voting:
        return _result(room, person)
    reveal = reveal_of(room.view, person.seat.now, room.events_of(person), seen=True)
    return _render(
        "reveal",
        room,
        person,
        reveal=reveal,
        world=room.view,
        runs=[(CAPTIONS[origin][0], lists) for origin, lists in by_origin(reveal.lists)],
        may_go_on=may_go_on(room, person),
    )


def _result(room: Room, person: Person) -> str:
    counting = room.votes_counted() != room.ratings
    events = room.events_of(person)
    now = replace(person.seat.now, camp=int(events.camp[-1]))
    result = vote.result_of(room.view, room.world.camps, len(room.people), now, events)
    return _render("result", room, person, result=result, waiting=counting, open=not room.led)


def _dial(room: Room, person: Person) -> str:
    scene = replace(_scene(room, person, blind=False)[0], left=person.seat.left_by_camp())
    return _render(
        "dial",
        room,
        person,
        scene=scene,
        advice=tour.dial_advice(scene).state,
        ends=tour.DIAL_ENDS,
        ending=ending(scene),
        trends=[(each, _bars(each)) for each in tour.trends(scene)],
    )


def _bars(trend: tour.Trend) -> str:
    """An SVG path with a bar for each value, in a box of 400 by 100. A 0 is still seen."""
    return "".join(
        f"M{16 * n + 8} 100v-{max(4, min(100, round(100 * value / trend.top)))}"
        for n, value in enumerate(trend.values[-25:])
        if not math.isnan(value)
    )


def _feed(room: Room, study: Study, person: Person) -> str:
    condition = study.conditions[person.condition]
    scene = scene_of(room.view, person.seat.now, None, blind=not condition.labels)
    return _render(
        "feed",
        room,
        person,
        scene=scene,
        question=tour.question(scene),
        total=min(study.lists, person.lists + person.seat.now.pool),
        scale_ends=two_answers(scene.world.scale),
        ends=None if condition.dial == HIDDEN else tour.DIAL_ENDS,
        free=may_turn(room, person),
        placing=person.seat.now.note == PROBING,
    )
