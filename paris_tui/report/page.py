"""Fills the report's template. Everything that it is given is escaped."""

import math
from collections.abc import Iterator
from datetime import datetime
from typing import Any

import jinja2
import numpy as np

from paris_tui import __version__
from paris_tui.camps import BLUE, CAMPS, RED
from paris_tui.engine.arrays import Ints
from paris_tui.engine.measures.summary import mean
from paris_tui.report import comparisons, drawing
from paris_tui.report.answers import read_study
from paris_tui.report.gathering import Gathered, Part
from paris_tui.text import counted, plain
from paris_tui.views.group import Group
from paris_tui.views.statements import ONLY_SIDED, statements
from paris_tui.views.world import world_title

STATEMENTS = 5


def page(gathered: Gathered) -> str:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("paris_tui.report"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(counted=counted, people=people, percent=percent)
    environment.globals.update(CAMPS=CAMPS, RED=RED, BLUE=BLUE)
    environment.globals.update(ONLY_SIDED=ONLY_SIDED, version=__version__)
    return environment.get_template("report.html").render(
        parts=[_section(part) for part in gathered.parts], left_out=gathered.left_out
    )


def people(count: int) -> str:
    return "1 person" if count == 1 else f"{count:,} people"


def percent(share: float | None) -> str:
    return "–" if share is None or math.isnan(share) else f"{share:.0%}"


def _section(part: Part) -> dict[str, Any]:
    group, header = part.group(), part.header
    (first, session), *_ = part.sessions.items()
    is_room = header.kind == "room"
    study = read_study(session.path.parent, [p.user for p in part.people]) if is_room else None
    cohorts = comparisons.cohorts_of(part.people, study.conditions if study else [])
    headers = [each.header for each in part.sessions.values()]
    days = (
        datetime.fromtimestamp(time // 10**6).date() for time in (min(part.times), max(part.times))
    )
    names = {camp: plain(side.name) for each in headers for camp, side in each.camps.items()}
    counted_people = ~group.bots if not group.bots.all() else group.bots
    return {
        "title": study.title if study else world_title(header.world),
        "world": world_title(header.world),
        "header": header,
        "study": study,
        "is_room": is_room,
        "source": first if len(headers) == 1 else counted(len(headers), "session"),
        "shared_model": any(each.kind != "play" for each in headers),
        "incomplete": [name for name, each in part.sessions.items() if not each.header.complete],
        "days": [f"{day.day} {day:%B %Y}" for day in dict.fromkeys(days)],
        "size": group.size,
        "bots": int(group.bots.sum()),
        "ratings": int(group.n_ratings.sum()),
        "stand_in_ratings": int(_simulated_ratings(group)[~group.bots].sum()),
        "camp_names": {camp: names.get(camp) or CAMPS[camp].name.title() for camp in CAMPS},
        "camp_sizes": {camp: int((group.camps == camp).sum()) for camp in (RED, BLUE, 0)},
        "has_sides": bool(group.item_camps.any()),
        "before": mean(group.exposure(dial=False)[counted_people]),
        "after": mean(group.exposure(dial=True)[counted_people]),
        "at_random": mean(group.latest(group.events.opposite_share)[counted_people]),
        "dots": list(drawing.dots(group)),
        "dial": comparisons.by_dial(group, cohorts),
        "courses": [(cohort.name, drawing.course(group, cohort.members)) for cohort in cohorts],
        "statements": statements(group, STATEMENTS),
        "titles": part.titles,
        "has_conditions": any(cohort.condition for cohort in cohorts),
        "conditions": list(comparisons.by_condition(group, cohorts)),
        "overall": comparisons.overall(group, cohorts),
        "questions": [comparisons.by_answer(q, cohorts) for q in study.questions] if study else [],
        "rows": list(_rows(part, group)),
        "longest": max(1, min(int(group.n_lists.max()), drawing.MOST_LISTS)),
    }


def _rows(part: Part, group: Group) -> Iterator[dict[str, Any]]:
    columns = {
        "camp": group.camps,
        "ratings": group.n_ratings,
        "simulated_ratings": _simulated_ratings(group),
        "before": group.exposure(dial=False),
        "after": group.exposure(dial=True),
        "discovery": group.latest(group.events.discovery),
    }
    for number, person in enumerate(part.people):
        figures = {name: column.item(number) for name, column in columns.items()}
        yield {**person._asdict(), **figures, "feed": drawing.feed(group, number)}


def _simulated_ratings(group: Group) -> Ints:
    events = group.events
    return np.bincount(
        events.person[events.simulated & ~np.isnan(events.liking)], minlength=group.size
    )
