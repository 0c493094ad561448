"""Checks and conversions that the public functions share."""

import os

Path = str | os.PathLike[str]
Duration = str | float

MOST_JOBS = 256


def whole(**values: int | None) -> None:
    """Refuse, by its name, any value that is neither None nor a whole number that fits 64 bits."""
    for name, value in values.items():
        if value is not None and not (isinstance(value, int) and 0 <= value < 2**64):
            raise ValueError(f"{name} must be a whole number from 0 to 2**64 - 1, not {value!r}")


def duration(time: Duration | None) -> str | None:
    """A duration as a spec writes it; a number is in seconds."""
    return time if time is None or isinstance(time, str) else f"{time:f}s"


def threads(jobs: int | None) -> int:
    """The number given, or else one for each core."""
    if jobs is not None and not (isinstance(jobs, int) and 1 <= jobs <= MOST_JOBS):
        raise ValueError(f"jobs must be from 1 to {MOST_JOBS}, not {jobs!r}")
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return jobs or min(cores or 1, MOST_JOBS)
