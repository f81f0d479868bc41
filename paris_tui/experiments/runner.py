"""Takes a sweep to its end, here or on a cluster, from wherever an earlier try stopped."""

import re
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack, nullcontext
from pathlib import Path

from paris_tui.engine.progress import Watcher
from paris_tui.errors import ParisError
from paris_tui.experiments.cluster import connect
from paris_tui.experiments.cores import Cores
from paris_tui.experiments.results import Results
from paris_tui.experiments.sweep import Sweep, key_of
from paris_tui.text import counted

ProgressBar = Callable[[str], AbstractContextManager[Watcher]]


def _no_bar(label: str) -> AbstractContextManager[Watcher]:
    return nullcontext(lambda done, total: None)


class Runner:
    """Refuses bad options at once, before any world is loaded. With no `out`, nothing is saved."""

    def __init__(
        self, out: Path | None, force: bool, jobs: int | None, cluster: str | None
    ) -> None:
        if cluster is not None and jobs is not None:
            raise ParisError("--jobs is for this machine and --cluster for others; give one.")
        if cluster is not None and not re.fullmatch(r"\S+:\d{1,5}", str(cluster)):
            raise ParisError(
                f"--cluster must be an address such as tcp://host:8786, not {cluster!r}."
            )
        self._cores, self._cluster = Cores(jobs), cluster
        self._results = Results(out, force) if out else None
        self.out = self._results.path if self._results else None

    def complete(
        self, sweep: Sweep, say: Callable[[str], None], bar: ProgressBar = _no_bar
    ) -> None:
        results, total = self._results, counted(len(sweep.tasks), "run")
        with ExitStack() as stack:
            if results:
                stack.enter_context(results.destination)
                identity = sweep.identity()
                sweep.rows = {key_of(row): row for row in results.earlier(identity)}
                if len(sweep.rows) == len(sweep.tasks) and not results.journal.exists():
                    say(f"{self.out} already holds this sweep's {total}; --force does them again.")
                    return
            if sweep.rows:
                say(f"Continuing: {len(sweep.rows):,} of {total} are done.")
            workers = stack.enter_context(connect(self._cluster)) if self._cluster else self._cores
            progress = stack.enter_context(bar(total))
            if not results:
                return sweep.run(workers, progress)
            with results.keeping(identity, list(sweep.rows.values())) as keep:
                sweep.run(workers, progress, keep)
            results.finish(identity, sweep.runs())
