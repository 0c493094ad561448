"""Have many clients play at once against a running `plyworks serve`, and time the requests that need no search."""

import argparse
import http.client
import json
import random
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from typing import Any


class Client:
    def __init__(self, port: int) -> None:
        self.connection = http.client.HTTPConnection("127.0.0.1", port)
        self.times: dict[str, list[float]] = {"position": [], "search": []}

    def ask(self, path: str, body: dict[str, Any]) -> dict[str, Any]:
        start = time.perf_counter()
        self.connection.request("POST", f"/api/{path}", json.dumps(body).encode())
        answer: dict[str, Any] = json.load(self.connection.getresponse())
        self.times[path].append(time.perf_counter() - start)
        if "error" in answer:
            raise SystemExit(answer["error"])
        return answer

    def play(self, game: str, agent: str, seed: int, until: float) -> None:
        """Random moves against `agent`, with no pause to think."""
        chance = random.Random(seed)
        moves: list[str] = []
        while time.perf_counter() < until:
            line = {"game": game, "moves": moves}
            position = self.ask("position", line)
            if position["turn"] is None:
                moves.clear()
            elif position["turn"] == 2:
                moves.append(self.ask("search", line | {"agent": agent})["move"])
            else:
                moves.append(chance.choice(position["legal"]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=8470)
    parser.add_argument("--clients", type=int, default=30)
    parser.add_argument("--seconds", type=float, default=30)
    parser.add_argument("--agent", default="engine")
    args = parser.parse_args()

    games = ["kalah", "cross-mancala", "chinese-checkers", "knockabout", "gomoku"]
    clients, until = [Client(args.port) for _ in range(args.clients)], time.perf_counter() + args.seconds
    with ThreadPoolExecutor(args.clients) as pool:
        list(pool.map(lambda n: clients[n].play(games[n % len(games)], args.agent, n, until), range(args.clients)))
    for path in clients[0].times:
        times = [1000 * seconds for client in clients for seconds in client.times[path]]
        cuts = statistics.quantiles(times, n=100, method="inclusive")
        print(f"{path}: {len(times)} answered; median {cuts[49]:.1f} ms, 99th percentile {cuts[98]:.1f} ms")


if __name__ == "__main__":
    main()
