"""Runs a student's code for the page, and keeps what it prints."""

import __future__

import contextlib
import io
import json
import linecache
import sys
import traceback
import types

MOST_OUTPUT = 4 << 20
NAME = "search.py"


class Output(io.StringIO):
    def write(self, text: str) -> int:
        if self.tell() > MOST_OUTPUT:
            raise OverflowError(f"the program has printed over {MOST_OUTPUT >> 20} MiB; does a loop never end?")
        return super().write(text)


def report(error: BaseException) -> str:
    """The traceback within the student's own code."""
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == NAME]
    return "".join(traceback.format_list(frames[-4:]) + traceback.format_exception_only(error)).rstrip()


def run(request: str) -> str:
    job, output, move, crash = json.loads(request), Output(), None, None
    # Every run starts afresh, in a module that dataclasses can find.
    program = sys.modules["search"] = types.ModuleType("search")
    linecache.cache[NAME] = (0, None, job["code"].splitlines(keepends=True), NAME)
    try:
        with contextlib.redirect_stdout(output), contextlib.redirect_stderr(output):
            for source, name in (job["support"], "support.py"), (job["code"], NAME):
                exec(compile(source, name, "exec", __future__.annotations.compiler_flag), vars(program))
            if job["playing"]:
                position = program.Position.read(job["positions"][0], program.OPTIONS)
                move = str(program.search(program.Node(position, position.mover, None), program.DEPTH)[1])
            else:
                program.answer(job["positions"])
    except BaseException as error:
        crash = report(error)
    return json.dumps({"output": output.getvalue(), "move": move, "crash": crash})
