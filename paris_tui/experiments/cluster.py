"""Runs on a Dask cluster, whose machines need not share our disk."""

import logging
import pickle
from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager
from functools import partial
from importlib import metadata
from typing import Any
from warnings import catch_warnings

from paris_tui import __version__
from paris_tui.errors import ParisError
from paris_tui.experiments.runs import Failure, Finished, Task, Work, attempt

CONNECT_SECONDS, WORKER_SECONDS = 4, 60


@contextmanager
def connect(address: str) -> Iterator["Cluster"]:
    try:
        from distributed import Client
    except ImportError:
        raise ParisError(
            "--cluster needs Dask: install paris-tui with its extra, as paris-tui[cluster]."
        ) from None
    for name in ("distributed", "distributed.client"):  # we report its errors ourselves
        logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except Exception as error:  # a malformed address fails in many ways
        raise ParisError(
            f"No Dask scheduler answers at --cluster {address}; start one with `dask scheduler`, "
            "or check the address."
        ) from error
    with client:
        try:
            client.wait_for_workers(1, timeout=WORKER_SECONDS)
        except TimeoutError:
            raise ParisError(
                f"--cluster {address} has no workers; start some with `dask worker {address}`."
            ) from None
        _check_versions(client, address)
        yield Cluster(client)


def _check_versions(client: Any, address: str) -> None:
    """Another release would give other digits. The scheduler unpacks tasks, so it counts too."""
    try:
        found = {client.run_on_scheduler(metadata.version, "paris-tui")}
        found.update(client.run(metadata.version, "paris-tui").values())
    except ImportError:
        found = set()
    if found != {__version__}:
        raise ParisError(
            f"Install paris-tui {__version__} on the scheduler and every worker of "
            f"--cluster {address}: some have another release, or none."
        )


class Cluster:
    def __init__(self, client: Any) -> None:
        self._client = client

    def map(self, work: Work, tasks: Sequence[Task]) -> Finished:
        from distributed import KilledWorker, as_completed

        try:
            numbers = {future: number for number, future in enumerate(self._submit(work, tasks))}
            for future in as_completed(numbers, loop=self._client.loop):  # type: ignore[no-untyped-call]
                try:
                    result = future.result()
                except KilledWorker:
                    result = Failure("Its workers died, by a crash or for want of memory.")
                yield numbers.pop(future), result
        except (CancelledError, OSError) as error:
            raise ParisError(
                "The connection to --cluster was lost; the same command continues the sweep."
            ) from error

    def _submit(self, work: Work, tasks: Sequence[Task]) -> Any:
        # A world is a task of its own. Unlike scattered data, that outlives a worker's death.
        with catch_warnings(action="ignore", category=UserWarning):  # that it is large
            sent = {
                world: self._client.submit(pickle.loads, pickle.dumps(world), pure=False)
                for world in {task.world for task in tasks} - {None}
            }
            return self._client.map(
                partial(attempt, work),
                [task.settings for task in tasks],
                [sent.get(task.world) for task in tasks],
                pure=False,
            )
