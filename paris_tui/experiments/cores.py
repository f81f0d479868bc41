"""Runs on this machine's cores."""

import multiprocessing
import os
import pickle
import shutil
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import cache, lru_cache
from multiprocessing import resource_tracker
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from warnings import catch_warnings

import joblib
from threadpoolctl import threadpool_limits

from paris_tui.engine.world import World
from paris_tui.errors import ParisError
from paris_tui.experiments.runs import Failure, Finished, Task, Work, attempt
from paris_tui.settings import Settings
from paris_tui.signals import on_stop_signals

JOBS_A_CORE = 4
DIED = Failure("Its worker died, by a crash or for want of memory; fewer --jobs use less.")


class Cores:
    def __init__(self, jobs: int | None = None) -> None:
        most = JOBS_A_CORE * (os.cpu_count() or 1)
        if jobs is not None and jobs not in range(1, most + 1):
            raise ParisError(f"--jobs must be a whole number from 1 to {most} here, not {jobs}.")
        self.jobs: int = jobs or joblib.cpu_count()

    def map(self, work: Work, tasks: Sequence[Task]) -> Finished:
        if self.jobs == 1:
            with threadpool_limits(1):  # which gives the caller their threads back
                yield from ((number, attempt(work, *task)) for number, task in enumerate(tasks))
            return
        with TemporaryDirectory(prefix="paris-", ignore_cleanup_errors=True) as name:
            folder = Path(name)
            worlds = {task.world for task in tasks} - {None}
            files = {world: folder / str(number) for number, world in enumerate(worlds)}
            try:
                for world, file in files.items():
                    file.write_bytes(pickle.dumps(world))
            except OSError as error:
                raise ParisError(
                    f"Cannot hand the ratings to the workers through {folder.parent}: "
                    f"{error.strerror}. Make room there, or use --jobs 1."
                ) from error
            calls = {
                number: joblib.delayed(_call)(number, work, task.settings, files.get(task.world))
                for number, task in enumerate(tasks)
            }
            yield from _Processes(max(2, min(self.jobs, len(tasks))), folder, calls).results()


class _Processes:
    def __init__(self, jobs: int, folder: Path, calls: dict[int, Any]) -> None:
        self._jobs, self._folder, self._pending = jobs, folder, calls

    def results(self) -> Finished:
        while self._pending:
            with suppress(BrokenExecutor):
                yield from self._finish(list(self._pending))
            # One death ends every run in hand. Alone, each of them shows whether it was the cause.
            for number in list(self._pending)[: 2 * self._jobs]:
                try:
                    yield from self._finish([number])
                except BrokenExecutor:
                    del self._pending[number]
                    yield number, DIED

    def _finish(self, numbers: list[int]) -> Finished:
        parallel = joblib.Parallel(
            self._jobs,
            batch_size=1,
            return_as="generator_unordered",
            initializer=_follow,
            initargs=(_lifeline()[0], self._folder),
        )
        with ExitStack() as stack:
            # Closing early makes joblib warn of the runs it drops.
            stack.enter_context(catch_warnings(action="ignore", category=UserWarning))
            stack.enter_context(parallel)  # starts joblib's helper process, but no worker yet
            with _holding_ctrl_c():
                calls = [self._pending[number] for number in numbers]
                results = stack.enter_context(closing(parallel(calls)))
            for number, result in results:
                del self._pending[number]
                yield number, result


@contextmanager
def _holding_ctrl_c() -> Iterator[None]:
    """Workers started in this block inherit a deafness to Ctrl-C. We hear it when the block ends.

    Otherwise each worker that is still starting would print a traceback.
    """
    with ExitStack() as stack:
        caught = stack.enter_context(on_stop_signals(lambda: None))
        if sys.platform != "win32":
            resource_tracker.ensure_running()  # now, because starting it lifts the mask
            mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            stack.callback(signal.pthread_sigmask, signal.SIG_SETMASK, mask)
        yield
    for number in caught:
        signal.raise_signal(number)


@cache
def _lifeline() -> tuple[Any, Any]:
    """A pipe that nobody writes to. It closes when this process ends, however it ends."""
    return multiprocessing.Pipe(duplex=False)


def _follow(lifeline: Any, folder: Path) -> None:
    """In a worker: do not outlive a parent that was killed."""

    def wait() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv_bytes()
        shutil.rmtree(folder, ignore_errors=True)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows has no mask to inherit
    threading.Thread(target=wait, daemon=True).start()


def _call(number: int, work: Work, settings: Settings, world: Path | None) -> tuple[int, Any]:
    return number, attempt(work, settings, _world(world) if world else None)


@lru_cache(1)  # tasks come a world at a time
def _world(file: Path) -> World:
    world: World = pickle.loads(file.read_bytes())
    return world
