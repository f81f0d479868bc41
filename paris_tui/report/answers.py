"""A study's questions, with what each person answered before and after.

The room's own parser is not used: it would import any recommender that the file names.
"""

import csv
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from paris_tui.engine.arrays import Floats
from paris_tui.errors import ParisError
from paris_tui.recording.room_files import AFTER, ANSWERS, BEFORE, STUDY
from paris_tui.text import as_text, plain

COLUMNS = ("user", "question", "when", "answer")


class AnsweredQuestion(NamedTuple):
    text: str
    choices: list[str]  # for a scale, its numbers
    is_scale: bool
    answers: dict[str, Floats]  # by time asked: each person's place in `choices`, or NaN


class StudyAnswers(NamedTuple):
    title: str
    conditions: list[str]
    questions: list[AnsweredQuestion]
    unmatched: int  # answers from seats that are not in the session


def read_study(folder: Path, users: Sequence[str]) -> StudyAnswers | None:
    """Of a room's folder, if it held a study. `users` are the ids in its session."""
    if not (folder / STUDY).is_file():
        return None
    with _reading(folder / STUDY) as text:
        study = tomllib.loads(text)
        questions = {
            as_text(each["name"]): _question(each, len(users))
            for each in study.get("questions", [])
        }
        conditions = [plain(each["name"]) for each in study["conditions"]]
        title = plain(study["title"])
    unmatched = 0
    if questions:
        with _reading(folder / ANSWERS) as text:
            unmatched = _fill(questions, text, users)
    return StudyAnswers(title, conditions, list(questions.values()), unmatched)


def _question(table: Mapping[str, Any], n_people: int) -> AnsweredQuestion:
    scale, asked = table.get("scale"), str(table["when"]).lower()
    choices = range(scale[0], scale[1] + 1) if scale else table["choices"]
    answers = {when: np.full(n_people, np.nan) for when in (BEFORE, AFTER) if when in asked}
    return AnsweredQuestion(
        plain(table["text"]), [plain(str(c)) for c in choices], bool(scale), answers
    )


def _fill(questions: Mapping[str, AnsweredQuestion], text: str, users: Sequence[str]) -> int:
    """Returns how many answers came from somebody who is not in the session."""
    lines = text.splitlines()
    rows = csv.DictReader(lines, delimiter=max(",;\t", key=text.partition("\n")[0].count))
    rows.fieldnames = [name.strip().lower() for name in rows.fieldnames or ()]
    if missing := [name for name in COLUMNS if name not in rows.fieldnames]:
        raise ValueError(f"its first line has no column {missing[0]!r}")
    people = {user: number for number, user in enumerate(users)}
    places = {name: [*map(as_text, each.choices)] for name, each in questions.items()}
    unmatched = 0
    for row in rows:
        user, name, when, answer = (as_text(row[column] or "") for column in COLUMNS)
        if not (user or name or when or answer):
            continue
        if not user or name not in questions or when not in questions[name].answers:
            raise ValueError(f"line {rows.line_num} does not answer a question in {STUDY}")
        if answer and answer not in places[name]:
            raise ValueError(f"on line {rows.line_num}, {answer!r:.40} is no answer to {name!r}")
        if answer and user in people:
            questions[name].answers[when][people[user]] = places[name].index(answer)
        unmatched += user not in people
    return unmatched


@contextmanager
def _reading(path: Path) -> Iterator[str]:
    try:
        yield path.read_text("utf-8-sig")
    except OSError as error:
        raise ParisError(f"Cannot read {path}: {error.strerror}.") from error
    except (ValueError, LookupError, TypeError, AttributeError, csv.Error) as error:
        cause = "it is not UTF-8" if isinstance(error, UnicodeError) else error
        raise ParisError(
            f"{path} is not as the room wrote it: {cause}. "
            f"`paris host --resume {path.parent}` writes it again."
        ) from error
