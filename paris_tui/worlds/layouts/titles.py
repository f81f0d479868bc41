"""Items' titles: from a survey's questions, or from a file beside the ratings as in MovieLens."""

import re
from collections import Counter

from paris_tui.errors import ParisError
from paris_tui.worlds.files import TABLE
from paris_tui.worlds.layouts.columns import find_roles
from paris_tui.worlds.layouts.parsed import ParsedRatings
from paris_tui.worlds.tables import read_beside
from paris_tui.worlds.tables.table import Table

TITLES = rf"(bx[-_])?(movies|items|titles|books){TABLE}"


def grid_titles(table: Table, columns: list[int]) -> dict[int, str]:
    """A grid repeats its question: 'Question [Title]', or Qualtrics's 'Question - Title'."""
    form = re.compile(r"(?s)(.*?) - (.+)" if table.questions else r"(?s)(.*? |)\[(.*[^\W\d].*)\]")
    parts = {n: found for n in columns if (found := form.fullmatch(table.question(n)[:5000]))}
    questions, rows = (Counter(found[part] for found in parts.values()) for part in (1, 2))
    return {n: at[2].strip() for n, at in parts.items() if questions[at[1]] > 1 == rows[at[2]]}


def with_titles(parsed: ParsedRatings) -> ParsedRatings:
    """The ratings stand without titles, so a file that does not fit is only noted."""
    ratings, stem = parsed.table, re.escape(parsed.table.name.split(".")[0])
    try:
        table = read_beside(ratings, rf"({stem}|u)\.item") or read_beside(ratings, TITLES)
    except ParisError as error:
        ratings.left_out.append(f"titles, because {error}")
        return parsed
    if table and len(table.columns) > 1:
        # By the columns' names, or else an id and then its title.
        roles = find_roles(table, ["title"], table.in_use(), {})
        title = roles.get("title", table.index("name") if table.has("name") else 1)
        ids = min({*table.in_use()} - {title}, key=lambda n: (table.roles(n).get("item", 9), n))
        # With ids that are not numbers, the first item can pass for a header.
        first = {table.heading(ids): table.heading(title)}
        parsed.take_titles(first | table[ids].described(table[title]), table.name)
    return parsed
