"""Checks with cargo-semver-checks that the supported crates still offer all that a released commit did.

That tool sees one crate at a time, and nothing that is re-exported from another, which is most of our API. So this
script joins the rustdoc JSON of the workspace's crates into one crate, for each of the two commits, and compares those.
"""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

SUPPORTED = ["plyworks", "plyworks_arena", "plyworks_cli"]
ROOT = Path(__file__).resolve().parent.parent
TARGET = ROOT / "target"
WORK = TARGET / "semver"
# The keys under which rustdoc gives the id of an item, or a list of them.
ID_KEYS = {"id", "items", "impls", "implementations", "fields", "variants", "tuple"}
# Only rustdoc may see the switch to unstable options: build scripts would notice it, and all would be built again.
RUSTDOC = """#!/bin/sh
RUSTC_BOOTSTRAP=1 exec rustdoc "$@" --cap-lints allow -Z unstable-options --output-format json \\
    --document-private-items --document-hidden-items
"""

Json = dict[str, Any]


def unpack(commit: str) -> Path:
    folder = WORK / commit
    folder.mkdir(parents=True, exist_ok=True)
    archive = subprocess.run(["git", "archive", commit], cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout
    subprocess.run(["tar", "x"], cwd=folder, check=True, input=archive)
    # Under another version its crates can share our build folder, and with it the dependencies.
    manifest = folder / "Cargo.toml"
    manifest.write_text(manifest.read_text().replace('version = "0.1.0"', 'version = "0.0.1"'))
    return folder


def document(workspace: Path) -> dict[str, Json]:
    """The rustdoc JSON of each library, by its name."""
    wrapper = WORK / "rustdoc"
    wrapper.write_text(RUSTDOC)
    wrapper.chmod(0o755)
    # Cargo would take the pages of an earlier `cargo doc` as a sign that there is nothing to do.
    shutil.rmtree(TARGET / "doc", ignore_errors=True)
    command = ["cargo", "doc", "--quiet", "--workspace", "--no-deps", "--target-dir", str(TARGET)]
    subprocess.run(command, cwd=workspace, check=True, env={**os.environ, "RUSTDOC": str(wrapper)})
    return {file.stem: json.loads(file.read_text()) for file in sorted((TARGET / "doc").glob("plyworks*.json"))}


def join(crates: dict[str, Json]) -> Json:
    """One crate that holds the items of all, and has a public module for each supported one."""
    numbers: dict[tuple[object, ...], int] = {}

    def number(crate: str, item: int) -> int:
        """The new id of an item. One that has a path gets the same id in every crate that mentions it."""
        summary = crates[crate]["paths"].get(str(item))
        key = (summary["kind"], *summary["path"]) if summary else (crate, item)
        return numbers.setdefault(key, len(numbers) + 1)

    def renumber_fields(crate: str, item: dict[str, object]) -> dict[str, object]:
        return {key: {} if key == "links" else renumber(crate, item[key], key in ID_KEYS) for key in item}

    def renumber(crate: str, value: object, is_id: bool = False) -> object:
        if isinstance(value, dict):
            return renumber_fields(crate, value)
        if isinstance(value, list):
            return [renumber(crate, item, is_id) for item in value]
        return number(crate, value) if is_id and isinstance(value, int) else value

    index, paths = {}, {}
    for name, crate in crates.items():
        for item, summary in crate["paths"].items():
            paths[number(name, int(item))] = {**summary, "crate_id": int(summary["path"][0] not in crates)}
        for item in crate["index"].values():
            new = number(name, item["id"])
            if item["crate_id"] == 0 or new not in index:
                index[new] = {**renumber_fields(name, item), "crate_id": int(item["crate_id"] != 0)}

    modules = [number(name, crates[name]["root"]) for name in SUPPORTED]
    root = {"module": {"is_crate": True, "items": modules, "is_stripped": False}}
    index[0] = {**index[modules[0]], "id": 0, "name": "supported", "inner": root}
    paths[0] = {"crate_id": 0, "path": ["supported"], "kind": "module"}
    first = crates[SUPPORTED[0]]
    outside = {"1": first["external_crates"]["1"]}
    return {**first, "root": 0, "index": index, "paths": paths, "external_crates": outside}


def main(release: str) -> int:
    command = ["cargo-semver-checks", "semver-checks", "--release-type", "minor"]
    for side, workspace in [("baseline", unpack(release)), ("current", ROOT)]:
        file = WORK / f"{side}.json"
        file.write_text(json.dumps(join(document(workspace))))
        command += [f"--{side}-rustdoc", str(file)]
    return subprocess.run(command).returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]) if len(sys.argv) == 2 else "Usage: semver.py COMMIT")
