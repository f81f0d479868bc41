"""How a file's own text is quoted to its owner, and how they are asked what it means."""

import re
from collections.abc import Mapping, Sequence
from typing import TypeAlias

from paris_tui.errors import ParisError
from paris_tui.settings import GENERATED, Source
from paris_tui.settings.source import READING, comma_list
from paris_tui.shell import command_line

# E-mail addresses, and the IP addresses that survey tools record. Arrow and Python both read this.
ADDRESS = r"""[^\s@,;:'"`<>()\[\]/\\]+@[^\s@,;:'"`<>()\[\]/\\.]+(\.[^\s@,;:'"`<>()\[\]/\\.]+)+"""
IP_ADDRESS = r"^(\d{1,3}(\.\d{1,3}){3}|[0-9a-fA-F]{4}(:[0-9a-fA-F]{0,4}){3,7})$"
IN_MEMORY = "table"  # the `world` of a table that was passed from Python

# From a reading, worded to follow "If", to the options that say so.
Readings: TypeAlias = Mapping[str, Mapping[str, str]]


def masked(text: str) -> str:
    """With no address in it."""
    if "@" not in text:
        return "[address]" if re.match(IP_ADDRESS, text) else text
    return re.sub(r"\S+", lambda word: _masked_word(word[0]), text)


def _masked_word(word: str) -> str:
    if len(word) > 1000:  # the pattern would take quadratic time
        return "[address]" if "@" in word else word
    return re.sub(ADDRESS, "[address]", word)


def shown(text: str) -> str:
    text = masked(text)
    return text[:40] + "…" * (len(text) > 40)


def listed(texts: Sequence[str]) -> str:
    more = f" and {len(texts) - 12:,} more" if len(texts) > 12 else ""
    return ", ".join(map(shown, texts[:12])) + more


def unclear(source: Source, problem: str, readings: Readings) -> ParisError:
    """A question, with the command that gives each answer."""
    given = {each.name: getattr(source, each.name) for each in source.changed(READING)}
    sentences = [f"{problem}."]
    for reading, options in readings.items():
        values = given | dict(options)
        for name in {"missing", "ignore_columns"} & given.keys() & options.keys():
            values[name] = f"{comma_list(source.listed(name))},{options[name]}"
        words = [] if source.world in (GENERATED, IN_MEMORY) else ["paris", "inspect", source.world]
        words += Source.arguments_for(values)
        sentences.append(f"If {reading}: `{command_line(*words)}`")
    return ParisError(" ".join(sentences))
