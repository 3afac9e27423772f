"""Prints the milliseconds in which pymunk steps the scene on standard input, and reads its positions."""

import json
import sys
import time

import pymunk
import pymunk.batch

STEPS = 600

space, buffer = pymunk.Space(), pymunk.batch.Buffer()
space.gravity = (0, -10)
space.collision_slop = 0.005
for keys in json.load(sys.stdin)["bodies"]:
    body = pymunk.Body(body_type=pymunk.Body.STATIC if keys.get("type") == "static" else pymunk.Body.DYNAMIC)
    body.position = keys["position"]
    shape = pymunk.Poly.create_box(body, keys["size"]) if "size" in keys else pymunk.Circle(body, keys["radius"])
    shape.density, shape.friction = 1, keys.get("friction", 0.6) ** 0.5
    space.add(body, shape)

began = time.perf_counter()
for _ in range(STEPS):
    space.step(1 / 60)
    buffer.clear()
    pymunk.batch.get_space_bodies(space, pymunk.batch.BodyFields.POSITION, buffer)
print(1000 * (time.perf_counter() - began) / STEPS)
