"""The study file, which docs/studies.md describes. A mistake in it is named before a room opens."""

import re
import tomllib
from collections.abc import Collection
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from paris_tui.engine.run.components import check_names
from paris_tui.errors import ParisError
from paris_tui.recording.room_files import AFTER, BEFORE
from paris_tui.settings import Settings
from paris_tui.settings.run import names_own_code
from paris_tui.shell import expanded
from paris_tui.text import plain
from paris_tui.web.address import is_web_address
from paris_tui.web.study import CONDITION_KEYS, FREE, HIDDEN, LOCKED, Condition, Question, Study

LONGEST_FILE = 1 << 20  # bytes
MOST_CONDITIONS, MOST_QUESTIONS, MOST_CHOICES, MOST_LISTS = 24, 200, 101, 1000


def study_text(path: Path) -> str:
    try:
        with expanded(path).open("rb") as file:
            data = file.read(LONGEST_FILE + 1)
        if len(data) > LONGEST_FILE:
            raise ParisError(f"{path} is over 1 MB, which is the limit for a study file.")
        return data.decode("utf-8-sig")
    except OSError as error:
        raise ParisError(f"Cannot read the study {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise ParisError(f"{path} is not UTF-8, which TOML must be; save it as UTF-8.") from None


def own_code_in(source: str) -> str | None:
    """A recommender that `parse_study` would import."""
    conditions = _values(source).get("conditions")
    tables = conditions if isinstance(conditions, list) else []
    named = (str(each.get("recommender")) for each in tables if isinstance(each, dict))
    return next(filter(names_own_code, named), None)


def _values(source: str) -> dict[str, Any]:
    try:
        return tomllib.loads(source)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        hint = ' Text goes in straight quotes, "like this".' * bool(re.search("= *[“”‘’]", source))
        hint += " The file holds no-break spaces; retype them." * ("\N{NO-BREAK SPACE}" in source)
        raise ParisError(f"The study file is not valid TOML: {error}.{hint}") from None


def parse_study(source: str, settings: Settings) -> Study:
    """A condition takes from `settings` whatever it does not say itself."""
    top = _Table(_values(source), "The study file", _STUDY_KEYS)
    return Study(
        source=source,
        title=plain(top.text("title")),
        consent=top.text("consent"),
        lists=_lists(top),
        full_scale=top.switch("full_scale"),
        finish_url=_finish_url(top),
        conditions=tuple(
            _condition(each, settings)
            for each in top.tables("conditions", CONDITION_KEYS, 1, MOST_CONDITIONS)
        ),
        questions=tuple(map(_question, top.tables("questions", _QUESTION_KEYS, 0, MOST_QUESTIONS))),
    )


_STUDY_KEYS = ("title", "consent", "lists", "full_scale", "finish_url", "conditions", "questions")
_QUESTION_KEYS = ("name", "text", "when", "scale", "choices", "ends", "optional")


class _Table:
    """One table of the file. Its errors say where they are."""

    def __init__(self, values: dict[str, Any], place: str, keys: Collection[str]) -> None:
        self.values, self._place = values, place
        for key in values:
            if key in keys:
                continue
            hint = f"The keys here are {', '.join(keys)}."
            if key in _STUDY_KEYS:
                hint = "Move it above the first [[table]]."
            elif near := get_close_matches(key.lower(), keys, 1):
                hint = f"Did you mean {near[0]!r}?"
            raise self.error(f"there is no key {key!r}. {hint}")

    def error(self, sentence: str) -> ParisError:
        return ParisError(f"{self._place}: {sentence}")

    def wrong(self, key: str, wanted: str) -> ParisError:
        if key not in self.values:
            return self.error(f"{key} is missing. It must be {wanted}.")
        return self.error(f"{key} must be {wanted}, not {self.values[key]!r:.80}.")

    def text(self, key: str, default: str = "") -> str:
        value = self.values.get(key, default)
        if not isinstance(value, str) or not plain(value):
            raise self.wrong(key, "some text in quotes")
        return value.strip()

    def switch(self, key: str) -> bool:
        value = self.values.get(key, False)
        if not isinstance(value, bool):
            raise self.wrong(key, "true or false, without quotes")
        return value

    def texts(self, key: str, least: int, most: int, wanted: str) -> tuple[str, ...]:
        value = self.values.get(key, [])
        listed = value if isinstance(value, list) else [value]
        texts = tuple(plain(str(each)) for each in listed if type(each) in (str, int, float))
        if not (least <= len(set(texts)) == len(listed) <= most and all(texts)):
            raise self.wrong(key, wanted)
        return texts

    def tables(self, key: str, keys: Collection[str], least: int, most: int) -> list["_Table"]:
        listed = self.values.get(key, [])
        fits = isinstance(listed, list) and all(isinstance(each, dict) for each in listed)
        if not fits or not least <= len(listed) <= most:
            raise self.wrong(key, f"from {least} to {most} tables, each headed [[{key}]]")
        tables: dict[str, _Table] = {}
        for number, values in enumerate(listed, 1):
            table = _Table(values, f"The study file, {key[:-1]} {number}", keys)
            name = plain(table.text("name"))
            if tables.setdefault(name.casefold(), table) is not table:
                raise table.error(f"the name {name!r} is used twice.")
        return list(tables.values())


def _lists(table: _Table) -> int:
    lists = table.values.get("lists", 20)
    if type(lists) is not int or not 1 <= lists <= MOST_LISTS:
        raise table.wrong("lists", f"a whole number from 1 to {MOST_LISTS:,}")
    return lists


def _finish_url(table: _Table) -> str | None:
    if "finish_url" not in table.values:
        return None
    if not is_web_address(url := table.text("finish_url")):
        raise table.wrong("finish_url", "an address that starts with https:// or http://")
    return url


def _condition(table: _Table, settings: Settings) -> Condition:
    dial = table.text("dial", HIDDEN).lower()
    if dial not in (HIDDEN, LOCKED, FREE):
        raise table.wrong("dial", f'"{HIDDEN}", "{LOCKED}" or "{FREE}"')
    discovery = table.values.get("lambda", settings.discovery)
    if type(discovery) not in (int, float) or not 0 <= discovery <= 1:
        raise table.wrong("lambda", "a number from 0 to 1")
    recommender = table.text("recommender", settings.recommender)
    try:
        settings = replace(settings, recommender=recommender, discovery=discovery)
        check_names(settings)
    except ParisError as error:
        raise table.error(str(error).replace("--recommender", "recommender")) from None
    return Condition(plain(table.text("name")), settings, dial, table.switch("labels"))


def _question(table: _Table) -> Question:
    times = f'["{BEFORE}"], ["{AFTER}"] or both'
    when = tuple(each.lower() for each in table.texts("when", 1, 2, times))
    if not set(when) <= {BEFORE, AFTER}:
        raise table.wrong("when", times)
    is_scale = "scale" in table.values
    if is_scale == ("choices" in table.values):
        raise table.error('give either scale = [0, 10] or choices = ["Yes", "No"].')
    ends: tuple[str, ...] = ()
    if "ends" in table.values:
        if not is_scale:
            raise table.error("ends are words for a scale, and this question has choices.")
        ends = table.texts("ends", 2, 2, 'two words, such as ["Cold", "Warm"]')
    wanted = f"from 2 to {MOST_CHOICES} different answers"
    return Question(
        name=plain(table.text("name")),
        text=plain(table.text("text")),
        when=when,
        choices=_scale(table) if is_scale else table.texts("choices", 2, MOST_CHOICES, wanted),
        is_scale=is_scale,
        ends=ends,
        optional=table.switch("optional"),
    )


def _scale(table: _Table) -> tuple[str, ...]:
    match table.values["scale"]:
        case [low, high] if type(low) is type(high) is int and 0 < high - low < MOST_CHOICES:
            return tuple(map(str, range(low, high + 1)))
    raise table.wrong("scale", f"two whole numbers, low then high, up to {MOST_CHOICES - 1} apart")
