"""Statements that nobody has rated: a topic, which gives their sides, or a plain list."""

import re
import unicodedata
from collections import Counter

from paris_tui.worlds.tables import PARQUET, WORKBOOK
from paris_tui.worlds.tables.delimited import as_utf8
from paris_tui.worlds.tables.table import Table
from paris_tui.worlds.vocabulary import TIME, folded, is_rating, key, number, roles_of

MAX_STATEMENTS = 5_000
MAX_BYTES = 500_000  # of a plain list
_STATEMENT = re.compile(
    r"(statement|headline|claim|text|title|item|proposal|opinion|question|argument|idea)s?(text)?"
)
_SIDE = re.compile(r"(item|which)?(side|camp|stance|position|party|lean|leaning|pole|team|view)s?")
_BULLET = re.compile(r"^(\d{1,4}[.)]|[-*•])\s+")
_SEPARATOR = re.compile(r"\t|\||::|[,;](?!\s|\d{3}\b|$)")  # prose has a space after a comma


def listed_statements(name: str, data: bytes, encoding: str | None) -> list[str]:
    """The lines of a text file, if most of them are prose. Otherwise none."""
    if len(data) > MAX_BYTES or data.startswith((WORKBOOK, PARQUET)):
        return []
    text = as_utf8(name, data, encoding)[0]
    lines = (line.decode().strip().rstrip("\t,;") for line in text.splitlines())
    return _as_list([line for line in lines if line], quoted=True)


def column_of_statements(table: Table) -> list[str]:
    """The same for a sheet or a frame with one column."""
    if len(table.columns) != 1 or len(table) > MAX_STATEMENTS:
        return []
    return _as_list([row[0] for row in table.top(MAX_STATEMENTS) if row[0]], quoted=False)


def _as_list(lines: list[str], quoted: bool) -> list[str]:
    lines = lines[bool(lines and _STATEMENT.fullmatch(key(lines[0]))) :]
    sample, prose = lines[:50], 0
    endings = Counter(re.split(r"[,;] ", line)[-1] for line in sample)
    beginnings = Counter(line.rpartition(" ")[0] for line in sample)
    for line in sample:
        if quoted and _SEPARATOR.search(line) and not re.fullmatch(r'"([^"]|"")*"', line):
            continue
        # A row with spaces is mostly ratings, and no other begins as it does, as in "Plan no. 1".
        values = [is_rating(w) or bool(TIME.match(w)) for w in _BULLET.sub("", line).split()[1:]]
        spaced = 2 * sum(values) >= len(values) and any(values[1:])
        spaced &= beginnings[line.rpartition(" ")[0]] < 3
        # A row with commas ends in a rating, or in a label that other rows end in.
        last = re.split(r"[,;] ", line)[-1]
        row = spaced or (last != line and (is_rating(last.strip('"')) or endings[last] > 1))
        prose += len(line) > 2 and number(line) is None and not row
    if 2 * prose <= len(sample):
        return []
    if quoted:
        lines = [t[1:-1].replace('""', '"') if re.fullmatch('".*"', t) else t for t in lines]
    return [_tidy(line) for line in lines]


def sided_statements(table: Table) -> list[tuple[str, str]]:
    """Each statement and its side, if that is what the table holds. Otherwise none."""
    if not 2 <= len(table.columns) <= 12 or len(table) > MAX_STATEMENTS:
        return []
    rows = [table.header] if table.header else []
    top = rows + table.top(10)
    of_users = any("user" in roles_of(cell) for row in top[:1] for cell in row)
    if of_users or sum(is_rating(cell) for row in top for cell in row) > 2 * len(top):
        return []
    rows = [row for row in rows + table.top(MAX_STATEMENTS) if any(row)]
    pairs = _under_headings(rows) or _beside_labels(rows) or _under_sides(rows)
    return [(_tidy(text), side.rstrip(".")) for text, side in pairs if key(text)]


def _under_headings(rows: list[list[str]]) -> list[tuple[str, str]]:
    """A header names the statement and the side. Other columns may hold notes, but no ratings."""
    for start, header in enumerate(rows[:10]):
        texts, sides = (
            [n for n, cell in enumerate(header) if name.fullmatch(key(cell))]
            for name in (_STATEMENT, _SIDE)
        )
        if not (texts and sides and (body := rows[start + 1 :])):
            continue
        text, side = max(texts, key=lambda n: sum(len(row[n]) for row in body)), sides[0]
        others = [n for n, cell in enumerate(header) if cell and n not in (text, side)]
        if not others and header[0]:
            return [_split(row, side < text) for row in body]
        for n in others:
            cells = [row[n] for row in body if row[n]]
            rated = 2 * sum(map(is_rating, cells)) > len(cells) or len(others) > 4
            numbering = n == 0 and len({row[n] for row in body}) == len(body)
            if "user" in roles_of(header[n]) or (rated and not numbering):
                return []
        return [(row[text], row[side]) for row in body]
    return []


def _beside_labels(rows: list[list[str]]) -> list[tuple[str, str]]:
    """With no such header: phrases that are all different, each beside one of a few labels."""
    for first in (False, True):
        pairs = [_split(row, first) for row in rows]
        labels = Counter(folded(side) for _, side in pairs)
        # A title or a header has a label that no other row has.
        while pairs and (not pairs[0][1] or labels[folded(pairs[0][1])] == 1):
            del pairs[0]
        used = {folded(side) for _, side in pairs} - {""}
        two_cells = 2 * sum(sum(map(bool, row)) == 2 for row in rows) >= len(rows)
        few = 2 <= len(used) <= min(4, len(pairs) // 2)
        sides = few and all(number(label) in (None, -1, 0, 1) for label in used)
        if two_cells and sides and _phrases([text for text, _ in pairs]):
            return pairs
    return []


def _under_sides(rows: list[list[str]]) -> list[tuple[str, str]]:
    """Two columns of phrases, each headed by its side."""
    header, *body = next((rows[n:] for n, row in enumerate(rows) if all(row)), [[]])
    if (
        len(header) != 2
        or not body
        or not all(_phrases(list(each), 3) for each in zip(*body, strict=True))
    ):
        return []
    return [pair for row in body for pair in zip(row, header, strict=True)]


def _split(row: list[str], side_first: bool) -> tuple[str, str]:
    """A statement typed without quotes falls apart at its commas."""
    cells = [cell for cell in row if cell]
    if len(cells) == 1 and cells[0] == row[side_first]:
        return cells[0], ""
    side = cells.pop(0 if side_first else -1)
    return re.sub(r"(?<=\d), (?=\d{3}\b)", ",", ", ".join(cells)), side


def _phrases(texts: list[str], words: int = 2) -> bool:
    texts = [text for text in texts if text]
    long = sum(len(text.split()) >= words or len(text.encode()) > 2 * len(text) for text in texts)
    return 2 * long > len(texts) and 4 * len(set(texts)) > 3 * len(texts)


def _tidy(text: str) -> str:
    return unicodedata.normalize("NFC", _BULLET.sub("", text.strip().replace("\xa0", " ")))
