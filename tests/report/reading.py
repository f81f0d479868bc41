"""Makes a report, and reads its text and its tables."""

from html.parser import HTMLParser

from paris_tui.report.gathering import gather
from paris_tui.report.page import page


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.source, self.tags, self.rows, self._words = source, [], [], []
        self._cell = None
        self.feed(source)
        self.text = " ".join("".join(self._words).split())
        self.rows = [[" ".join("".join(cell).split()) for cell in row] for row in self.rows]

    def row(self, label):
        return next(row[1:] for row in self.rows if row[0] == label)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))
        if tag == "tr":
            self.rows.append([])
        if tag in ("td", "th"):
            self.rows[-1].append(cell := [])
            self._cell = cell

    def handle_endtag(self, tag):
        if tag in ("td", "th"):
            self._cell = None

    def handle_data(self, data):
        if self.lasttag != "style":
            self._words.append(data)
        if self._cell is not None:
            self._cell.append(data)


def report(*paths):
    return Page(page(gather(paths)))
