"""What Python adds to stepping 1,000 discs and reading their positions. JOSTLE is the program's path."""

import importlib.util
import json
import os
import subprocess
import time

import jostle

STEPS, ROUNDS = 600, 9


def in_c():
    """The engine's own time, with no reading at all."""
    words = ["run", "pile", "--count", "1000", "--set", "sleep=false", "--threads", "1", "--json"]
    return json.loads(subprocess.check_output([os.environ["JOSTLE"], *words]))["step_ms_mean"]


def timed(step, read):
    began = time.perf_counter()
    for _ in range(STEPS):
        step()
        read()
    return 1000 * (time.perf_counter() - began) / STEPS


def in_python():
    world = jostle.load("pile", count=1000, sleep=False)
    world.threads = 1
    return timed(world.step, lambda: world.positions)


def in_pymunk():
    import pymunk
    import pymunk.batch

    space, buffer = pymunk.Space(), pymunk.batch.Buffer()
    space.gravity = (0, -10)
    space.collision_slop = 0.005
    for keys in jostle.load("pile", count=1000).scene()["bodies"]:
        body = pymunk.Body(body_type=pymunk.Body.STATIC if keys.get("type") == "static" else pymunk.Body.DYNAMIC)
        body.position = keys["position"]
        shape = pymunk.Poly.create_box(body, keys["size"]) if "size" in keys else pymunk.Circle(body, keys["radius"])
        shape.density, shape.friction = 1, keys.get("friction", 0.6) ** 0.5
        space.add(body, shape)

    def read():
        buffer.clear()
        pymunk.batch.get_space_bodies(space, pymunk.batch.BodyFields.POSITION, buffer)

    return timed(lambda: space.step(1 / 60), read)


if __name__ == "__main__":
    ways = {"C": in_c, "Python": in_python, **({"pymunk": in_pymunk} if importlib.util.find_spec("pymunk") else {})}
    best = [min(times) for times in zip(*([way() for way in ways.values()] for _ in range(ROUNDS)), strict=True)]
    print("| From | Step (ms) | Against C |\n|---|---|---|")
    for name, own in zip(ways, best, strict=True):
        print(f"| {name} | {own:.3f} | {own / best[0]:.2f} |")
