"""Tables as Markdown and LaTeX, in which users' text stays text."""

import re
from collections.abc import Callable, Iterable, Sequence

from paris_tui.experiments.text_tables import TextTable

# An underscore within a word, as in OVHR_tk, and the < of <0.001 mean nothing to Markdown.
_MARKDOWN = re.compile(r"[\\`*\[\]|&~$#]|<(?!\d)|(?<![^\W_])_|_(?![^\W_])")
_LATEX = str.maketrans(
    {
        **{sign: f"\\{sign}" for sign in "#$%&_{}"},
        **{sign: f"{{{sign}}}" for sign in "[]*"},  # at a row's start, they would join its \\
        **{"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"},
        **{"<": "$<$", ">": "$>$", "|": "$|$", "±": r"$\pm$", "−": "$-$"},
        **{"†": r"$^\dagger$", "λ": r"$\lambda$", "Δ": r"$\Delta$", "Φ": r"$\Phi$"},
    }
)


def markdown(tables: Iterable[TextTable], caption: str) -> str:
    def escaped(text: str) -> str:
        return _MARKDOWN.sub(r"\\\g<0>", text)

    blocks = []
    for title, headings, rows, labels in tables:
        rule = ["---"] * labels + ["--:"] * (len(headings) - labels)
        lines = (f"| {' | '.join(map(escaped, row))} |" for row in (headings, rule, *rows))
        blocks += [f"**{escaped(title)}**"] * bool(title) + ["\n".join(lines)]
    return "\n\n".join([*blocks, escaped(caption)]) + "\n"


def latex(tables: Sequence[TextTable], caption: str) -> str:
    """One float, with a block for each table. They all have the same headings."""

    def line(cells: Iterable[str]) -> str:
        signed = (re.sub(r"^-(?=\d)", "−", cell).replace(" ± ", "±") for cell in cells)
        return " & ".join(cell.translate(_LATEX) for cell in signed) + r" \\"

    headings, labels = tables[0].headings, tables[0].labels
    stacked = (r"\\".join(h.translate(_LATEX).rsplit(" ", 1)) for h in headings)
    lines = [
        r"% Needs \usepackage{booktabs}.",
        r"\begin{table*}",
        r"\centering\footnotesize\setlength{\tabcolsep}{3pt}",
        rf"\caption{{{caption.translate(_LATEX)}}}",
        rf"\begin{{tabular}}{{{'l' * labels}{'r' * (len(headings) - labels)}}}",
        r"\toprule",
        " & ".join(rf"\shortstack[r]{{{h}}}" if r"\\" in h else h for h in stacked) + r" \\",
    ]
    for table in tables:
        title = rf"\textbf{{{table.title.translate(_LATEX)}}}"
        lines += [r"\midrule", rf"\multicolumn{{{len(headings)}}}{{l}}{{{title}}} \\"]
        lines += map(line, table.rows)
    return "\n".join([*lines, r"\bottomrule", r"\end{tabular}", r"\end{table*}"]) + "\n"


FORMATS: dict[str, Callable[[Sequence[TextTable], str], str]] = {".md": markdown, ".tex": latex}
