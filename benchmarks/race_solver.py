"""Race `plyworks solve`, from nothing and on one thread, against another program's command."""

import argparse
import json
import os
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass


@dataclass
class Run:
    seconds: float
    mebibytes: float
    output: str


def measure(command: list[str]) -> Run:
    """The wall time and peak memory of a whole command, with its children."""
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        output = process.stdout.read() if process.stdout else ""
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"{command} failed with wait status {status}")
    unit = 2**20 if sys.platform == "darwin" else 2**10
    return Run(time.perf_counter() - start, usage.ru_maxrss / unit, output)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", help="such as kalah:capture=empty")
    parser.add_argument("peer", help="a shell command that solves the same game, building its tables")
    parser.add_argument("--plyworks", default="plyworks", help="the program to race")
    parser.add_argument("--rounds", type=int, default=3)
    args = parser.parse_args()

    ours = [args.plyworks, "solve", args.game, "--threads", "1", "--no-cache", "--json"]
    # The two take turns, so that a change in the machine's load falls on both.
    rounds = [(measure(ours), measure(["sh", "-c", args.peer])) for _ in range(args.rounds)]
    print(f"the peer's last output:\n{rounds[-1][1].output[-600:]}")
    for own, peer in rounds:
        answer = json.loads(own.output)
        print(
            f"plyworks {own.seconds:.2f} s, {own.mebibytes:.0f} MiB, value {answer['value']}, "
            f"{answer['nodes']:,} nodes; peer {peer.seconds:.2f} s, {peer.mebibytes:.0f} MiB"
        )
    print(f"median ratio: {statistics.median(peer.seconds / own.seconds for own, peer in rounds):.1f}")


if __name__ == "__main__":
    main()
