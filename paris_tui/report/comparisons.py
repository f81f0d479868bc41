"""Means with intervals: before and after the dial, by condition, and for a study's questions."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from paris_tui.engine.arrays import Bools, Floats, ratio
from paris_tui.engine.measures.intervals import Estimate, contrast, estimate
from paris_tui.report.answers import AnsweredQuestion
from paris_tui.report.gathering import Participant
from paris_tui.views.group import Group


class Cohort(NamedTuple):
    """The people of one condition, or its bots. The two are never averaged together."""

    condition: str
    bots: bool
    members: Bools

    @property
    def name(self) -> str:
        if self.bots:
            return f"{self.condition} (simulated)" if self.condition else "Simulated people"
        return self.condition or "People"


class ChartRow(NamedTuple):
    label: str
    people: int
    estimate: Estimate
    earlier: bool = False  # the first of a pair


class MeansChart(NamedTuple):
    title: str
    rows: list[ChartRow]
    differences: list[ChartRow]
    ends: tuple[float, float] = (0, 1)
    is_share: bool = True


class CountsTable(NamedTuple):
    """How many gave each answer to a question with choices."""

    title: str
    columns: list[str]
    rows: list[tuple[str, list[int]]]
    totals: list[int]


def cohorts_of(people: Sequence[Participant], order: Sequence[str]) -> list[Cohort]:
    conditions = np.array([person.condition for person in people], object)
    bots = np.array([person.bot for person in people])
    every = (
        Cohort(condition, simulated, (conditions == condition) & (bots == simulated))
        for simulated in (False, True)
        for condition in dict.fromkeys([*order, *conditions])
    )
    return [cohort for cohort in every if cohort.members.any()]


def by_dial(group: Group, cohorts: Sequence[Cohort]) -> MeansChart:
    shares = {"before the dial": group.exposure(False), "with the dial": group.exposure(True)}
    return _paired("The other side's share of what was shown", shares, cohorts)


def by_condition(group: Group, cohorts: Sequence[Cohort]) -> Iterator[MeansChart]:
    for title, values in _measures(group).items():
        rows = [_row(cohort.name, values[cohort.members]) for cohort in cohorts]
        yield MeansChart(title, rows, list(_against_first(values, cohorts)))


def overall(group: Group, cohorts: Sequence[Cohort]) -> MeansChart:
    """The same measures, where there are no conditions to compare."""
    rows = [
        _row(f"{title}, simulated" if cohort.bots else title, values[cohort.members])
        for cohort in cohorts
        for title, values in _measures(group).items()
    ]
    return MeansChart("Over all lists", rows, [])


def by_answer(question: AnsweredQuestion, cohorts: Sequence[Cohort]) -> MeansChart | CountsTable:
    if question.is_scale:
        ends = float(question.choices[0]), float(question.choices[-1])
        values = {when: places + ends[0] for when, places in question.answers.items()}
        return _paired(question.text, values, cohorts)._replace(ends=ends, is_share=False)
    columns = {
        _label(cohort, cohorts, when): places[cohort.members]
        for cohort in cohorts
        for when, places in question.answers.items()
    }
    rows = [
        (choice, [int((places == n).sum()) for places in columns.values()])
        for n, choice in enumerate(question.choices)
    ]
    return CountsTable(question.text, list(columns), rows, list(map(_count, columns.values())))


def _measures(group: Group) -> dict[str, Floats]:
    people, _, liking = group.ratings
    measures = {
        "Other side shown (OVHR_tk)": group.latest(group.events.ovhr_tk),
        "Other side picked (OVHR_u)": group.latest(group.events.ovhr_u),
        "Picks liked": ratio(np.bincount(people, liking >= 0, group.size), group.n_ratings),
    }
    return {title: values for title, values in measures.items() if _count(values)}


def _paired(title: str, times: Mapping[str, Floats], cohorts: Sequence[Cohort]) -> MeansChart:
    """A change is within each person, so it rests only on those who have both values."""
    (first, *_), (*_, compared) = times, times.values()
    rows = [
        _row(
            _label(cohort, cohorts, when), values[cohort.members], when == first and len(times) > 1
        )
        for cohort in cohorts
        for when, values in times.items()
    ]
    differences, what = [], ""
    if len(times) > 1:
        compared, what = compared - times[first], "Change: "
        differences = [_row(_label(c, cohorts, "change"), compared[c.members]) for c in cohorts]
    differences += _against_first(compared, cohorts, what)
    rows, differences = ([row for row in each if row.people] for each in (rows, differences))
    return MeansChart(title, rows, differences)


def _against_first(values: Floats, cohorts: Sequence[Cohort], what: str = "") -> Iterator[ChartRow]:
    for cohort in cohorts:
        first = next(each for each in cohorts if each.bots == cohort.bots)
        ours, theirs = values[cohort.members], values[first.members]
        if first is not cohort and _count(ours) and _count(theirs):
            label = f"{what}{cohort.name} minus {first.name}"
            yield ChartRow(label, _count(ours) + _count(theirs), contrast(ours, theirs))


def _label(cohort: Cohort, cohorts: Sequence[Cohort], what: str) -> str:
    alone = len(cohorts) == 1 and not cohort.bots
    return what.capitalize() if alone else f"{cohort.name}, {what}"


def _row(label: str, values: Floats, earlier: bool = False) -> ChartRow:
    return ChartRow(label, _count(values), estimate(values), earlier)


def _count(values: Floats) -> int:
    return int((~np.isnan(values)).sum())
