"""How a recommender is written: `popular+bridge`, or `mine:Als(factors=32)+bridge`."""

import ast
import re
from typing import Any

from paris_tui.errors import ParisError

_PIECES = re.compile(r"""'[^']*'|"[^"]*"|.""", re.DOTALL)


def split_outside_brackets(text: str, separator: str) -> list[str]:
    """Quotes count as brackets."""
    pieces, depth = [""], 0
    for piece in _PIECES.findall(text):
        depth += (piece in "([{") - (piece in ")]}")
        if piece == separator and not depth:
            pieces.append("")
        else:
            pieces[-1] += piece
    return [each.strip() for each in pieces]


def component_names(recommender: str) -> list[str]:
    """Of its scorer, its dial, or both."""
    return split_outside_brackets(recommender, "+")


def with_parameters(text: str) -> tuple[str, dict[str, Any]]:
    """`mine:Als(factors=32)` as a name and its parameters. They are read, never run."""
    name, bracket, rest = text.partition("(")
    try:
        match ast.parse(f"call({rest if bracket else ')'}", mode="eval").body:
            case ast.Call(func=ast.Name(), args=[], keywords=words) if all(w.arg for w in words):
                return name.strip(), {str(w.arg): ast.literal_eval(w.value) for w in words}
    except (SyntaxError, ValueError, TypeError):
        pass
    raise ParisError(
        f"The parameters in {text!r} must be named plain values, as in Class(size=8, kind='a')."
    )
