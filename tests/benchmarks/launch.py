"""Times commands from their launch until their window shows a character, and until it moves.

Usage: python3 tests/benchmarks/launch.py COMMAND...
Each command is one argument. They take turns on an Xvfb screen, whose centre is watched from outside.
"""

import mmap
import os
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

WIDTH, HEIGHT = 1366, 768
ROUNDS = 15
# An empty viewport, its grid and its text have fewer.
COLOURS_OF_A_CHARACTER = 150
PATIENCE_FOR_MOTION = 0.5


def centre_of(screen: mmap.mmap) -> list[int]:
    """A grid of pixels. They are the end of the file, after Xvfb's header."""
    with memoryview(screen)[-4 * WIDTH * HEIGHT:].cast("I") as pixels:
        starts = (y * WIDTH + WIDTH // 2 - 60 for y in range(HEIGHT // 2 - 80, HEIGHT // 2 + 80, 4))
        return [pixel for start in starts for pixel in pixels[start:start + 160:4].tolist()]


def launch(command: str, screen: mmap.mmap, environment: dict[str, str]) -> tuple[float, float]:
    """Seconds until the picture, and until the motion, which is infinite if there is none."""
    while len(set(centre_of(screen))) > 1:
        time.sleep(0.05)
    start = time.monotonic()
    program = subprocess.Popen(shlex.split(command), env=environment, stderr=subprocess.DEVNULL)
    try:
        while len(set(first := centre_of(screen))) < COLOURS_OF_A_CHARACTER:
            if program.poll() is not None or time.monotonic() - start > 30:
                sys.exit(f"{command} showed no character")
            time.sleep(0.005)
        shown = time.monotonic()
        while time.monotonic() - shown < PATIENCE_FOR_MOTION:
            time.sleep(0.005)
            if centre_of(screen) != first:
                return shown - start, time.monotonic() - start
        return shown - start, float("inf")
    finally:
        program.kill()
        program.wait()


def main(commands: list[str]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        server = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-noreset", "-nocursor", "-fbdir", folder,
             "-screen", "0", f"{WIDTH}x{HEIGHT}x24"], stdout=subprocess.PIPE, text=True)
        try:
            assert server.stdout
            environment = os.environ | {"DISPLAY": f":{server.stdout.readline().strip()}",
                                        "XDG_CONFIG_HOME": folder, "XDG_DATA_HOME": folder}
            with (Path(folder) / "Xvfb_screen0").open("rb") as file:
                screen = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
            # The first round fills the caches.
            rounds = [[launch(command, screen, environment) for command in commands] for _ in range(ROUNDS + 1)][1:]
        finally:
            server.terminate()
            server.wait()
    for command, runs in zip(commands, zip(*rounds)):
        picture, motion = (1000 * statistics.median(times) for times in zip(*runs))
        print(f"picture {picture:.0f} ms, motion {motion:.0f} ms: {command}")


if __name__ == "__main__":
    main(sys.argv[1:])
