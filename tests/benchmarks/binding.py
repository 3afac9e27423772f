"""What Python adds to stepping 1,000 discs and reading their positions. JOSTLE is the program's path."""

import json
import os
import subprocess
import time
from pathlib import Path

import jostle

STEPS, ROUNDS = 600, 9


def in_c():
    """The engine's own time, with no reading at all."""
    words = ["run", "pile", "--count", "1000", "--set", "sleep=false", "--threads", "1", "--json"]
    return json.loads(subprocess.check_output([os.environ["JOSTLE"], *words]))["step_ms_mean"]


def in_python():
    world = jostle.load("pile", count=1000, sleep=False)
    world.threads = 1
    began = time.perf_counter()
    for _ in range(STEPS):
        world.step()
        _ = world.positions
    return 1000 * (time.perf_counter() - began) / STEPS


def in_pymunk():
    """Its Python is named by PYMUNK, and need not be this one."""
    scene = json.dumps(jostle.load("pile", count=1000).scene())
    return float(
        subprocess.check_output(
            [os.environ["PYMUNK"], Path(__file__).with_name("in_pymunk.py")], input=scene, text=True
        )
    )


if __name__ == "__main__":
    ways = {"C": in_c, "Python": in_python, **({"pymunk": in_pymunk} if "PYMUNK" in os.environ else {})}
    best = [min(times) for times in zip(*([way() for way in ways.values()] for _ in range(ROUNDS)), strict=True)]
    print("| From | Step (ms) | Against C |\n|---|---|---|")
    for name, own in zip(ways, best, strict=True):
        print(f"| {name} | {own:.3f} | {own / best[0]:.2f} |")
