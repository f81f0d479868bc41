"""Items' titles: from a survey's questions, or from a file beside the ratings as in MovieLens."""

import re
from collections import Counter

import numpy as np

from paris_tui.errors import ParisError
from paris_tui.settings import Source
from paris_tui.worlds.files import TABLE, File
from paris_tui.worlds.layouts.columns import attribute, find_roles
from paris_tui.worlds.layouts.parsed import ParsedRatings
from paris_tui.worlds.tables import read_beside
from paris_tui.worlds.tables.table import Table
from paris_tui.worlds.vocabulary import roles_of

TITLES = rf"(movies|items|titles|books){TABLE}"


def column_titles(table: Table, columns: list[int], ids: list[str]) -> dict[str, str]:
    """A grid repeats its question: 'Question [Title]', or Qualtrics's 'Question - Title'."""
    texts = [table.questions.get(column) or id for column, id in zip(columns, ids, strict=True)]
    form = re.compile(r"(?s)(.*?) - (.+)" if table.questions else r"(?s)(.*? |)\[(.*[^\W\d].*)\]")
    parts = [found.groups() if (found := form.fullmatch(t[:5000])) else (None, t) for t in texts]
    questions, rows = (Counter(part[n] for part in parts) for n in (0, 1))
    titles = (
        row.strip() if questions[question] > 1 == rows[row] else text
        for text, (question, row) in zip(texts, parts, strict=True)
    )
    return {id: title for id, title in zip(ids, titles, strict=True) if title != id}


def add_titles(parsed: ParsedRatings, source: Source, ratings: File) -> None:
    """The ratings stand without titles, so a file that does not fit is only noted."""
    stem = re.escape(ratings.name.split(".")[0])
    try:
        file = ratings.beside(rf"{stem}\.item|u\.item") or ratings.beside(TITLES)
        if file is None:
            return
        titles = _read(file, source)
    except ParisError as error:
        parsed.left_out.append(f"titles, because {error}")
        return
    if np.mean(parsed.items.among(list(titles))) >= 0.5:
        parsed.titles, parsed.understood["Titles"] = titles, f"from {file.name}"
    else:
        parsed.left_out.append(f"the titles in {file.name}, which are of other items")


def _read(file: File, source: Source) -> dict[str, str]:
    """By the columns' names, or else an id and then its title."""
    table = read_beside(file, source)
    if len(table.columns) < 2:
        raise ParisError(f"{file.name} has one column")
    roles = find_roles(table, source, ["title"], table.in_use(), {})
    title = roles.get("title", table.index("name") if table.has("name") else 1)
    others = [n for n in range(len(table.columns)) if n != title]
    ids = min(others, key=lambda n: roles_of(table.heading(n)).get("item", 9))
    titles, _ = attribute(table[ids], table[title])
    # With ids that are not numbers, the first item can pass for a header.
    return {table.heading(ids): table.heading(title)} | titles
