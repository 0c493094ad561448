"""Jobs on Dask, or on any `concurrent.futures` executor."""

from collections.abc import Callable, Generator, Iterable
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import suppress
from itertools import islice
from typing import Protocol, TypeVar, runtime_checkable

from . import _native

Result = TypeVar("Result")

# Enough jobs are handed out to keep every thread busy, but not so many that a decided test wastes much.
JOBS_FOR_EACH_THREAD = 3
FEWEST_JOBS = 8
JOBS_ON_AN_EXECUTOR = 256
POLL_SECONDS = 0.2


@runtime_checkable
class Client(Protocol):
    """What is used of `dask.distributed.Client`."""

    def get_executor(self, *, pure: bool) -> Executor: ...
    def nthreads(self) -> dict[str, int]: ...


Cluster = Client | Executor


def play_batch(batch: str) -> list[tuple[int, str]]:
    return _native.play_batch(batch)


def forget_builds() -> None:
    _native.forget_builds()


def tidy(cluster: Cluster) -> None:
    """Remove the submissions that were built for a run. An executor's processes keep theirs until they end."""
    forget_builds()
    if isinstance(cluster, Client) and (on_every_worker := getattr(cluster, "run", None)):
        # A worker that cannot be reached removes its own when it ends.
        with suppress(Exception):
            on_every_worker(forget_builds, on_error="ignore")


def play_job(job: str, weights: bytes | None) -> str:
    return _native.play_job(job, weights)


def spread(
    cluster: Cluster, work: Callable[..., Result], jobs: Iterable[tuple[object, ...]]
) -> Generator[tuple[int, Result] | None, None, None]:
    """Yield each job's place with its result as they come, and None now and then while there is none.

    Dask runs a job again if its worker dies. Closing the generator cancels the jobs that are out.
    """
    if not isinstance(cluster, Client | Executor):
        raise TypeError(f"cluster must be a Dask client or an executor, not {cluster!r}")
    executor = cluster.get_executor(pure=False) if isinstance(cluster, Client) else cluster
    waiting = enumerate(jobs)
    out: dict[Future[Result], int] = {}
    try:
        while True:
            room = JOBS_ON_AN_EXECUTOR
            if isinstance(cluster, Client):
                room = max(FEWEST_JOBS, JOBS_FOR_EACH_THREAD * sum(cluster.nthreads().values()))
            for place, arguments in islice(waiting, max(0, room - len(out))):
                out[executor.submit(work, *arguments)] = place
            if not out:
                return
            for future in wait(out, POLL_SECONDS, FIRST_COMPLETED).done:
                yield out.pop(future), future.result()
            yield None
    finally:
        for future in out:
            future.cancel()
