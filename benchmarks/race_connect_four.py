"""Check `plyworks solve` on files of scored Connect Four positions, and race it against another solver's command.

A line is the columns played and the score: 0 for a draw, or else 22 less the winner's discs, negated for a loss.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

CELLS = 42


@dataclass
class Run:
    seconds: float
    mebibytes: float
    lines: list[str]


def measure(command: list[str], positions: Path) -> Run:
    """The processor time and peak memory of a whole command, which gets the positions on its standard input."""
    with (
        positions.open() as source,
        subprocess.Popen(
            command, stdin=source, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
        ) as process,
    ):
        output = process.stdout.read() if process.stdout else ""
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"{command} failed with wait status {status}")
    unit = 2**20 if sys.platform == "darwin" else 2**10
    return Run(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / unit, output.splitlines())


def score(position: str, line: str) -> int:
    answer = json.loads(line)
    return int(answer["value"] * ((CELLS + 2 - len(position) - answer.get("plies", 0)) // 2))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--peer", help="a program that reads a position from each line of its standard input")
    parser.add_argument("--plyworks", default="plyworks", help="the program to race")
    parser.add_argument("--hash", default="64", help="in MiB")
    parser.add_argument("--every", type=int, default=1, help="take only one position in so many")
    args = parser.parse_args()

    for file in args.files:
        cases = [line.split() for line in file.read_text().splitlines() if line.strip()][:: args.every]
        with tempfile.TemporaryDirectory() as folder:
            positions = Path(folder, "positions.txt")
            positions.write_text("".join(f"{position}\n" for position, _ in cases))
            flags = ["--positions", str(positions), "--threads", "1", "--hash", args.hash, "--json"]
            own = measure([args.plyworks, "solve", "connect-four", *flags], positions)
            peer = measure([args.peer], positions) if args.peer else None
        pairs = zip(cases, own.lines, strict=True)
        right = sum(score(position, line) == int(wanted) for (position, wanted), line in pairs)
        report = f"{file.name}: {right} of {len(cases)} right; plyworks {own.seconds:.3f} s, {own.mebibytes:.0f} MiB"
        if peer:
            report += f"; peer {peer.seconds:.3f} s, {peer.mebibytes:.0f} MiB; ratio {peer.seconds / own.seconds:.1f}"
        print(report, flush=True)


if __name__ == "__main__":
    main()
