"""A scene as SVG, for a notebook."""

import math
from typing import Any

from . import _engine

Keys = dict[str, Any]
_TYPES = ["dynamic", "kinematic", "static"]


def _skeleton(shape: Keys) -> list[list[float]]:
    """Its corners, or the centres of its round ends."""
    if shape["shape"] == "box":
        x, y = shape["size"][0] / 2, shape["size"][1] / 2
        return [[-x, -y], [x, -y], [x, y], [-x, y]]
    half = shape.get("length", 0) / 2
    return list(shape.get("vertices") or shape.get("points") or [[-half, 0], [half, 0]])


def _place(point: list[float], *frames: Keys) -> tuple[float, float]:
    x, y = point
    for frame in frames:
        cos, sin = math.cos(frame.get("angle", 0)), math.sin(frame.get("angle", 0))
        x, y = frame["position"][0] + cos * x - sin * y, frame["position"][1] + sin * x + cos * y
    return x, y


def _line(points: list[tuple[float, float]], closed: bool) -> str:
    return "M" + "L".join(f"{x:.7g} {-y:.7g}" for x, y in points) + "Z" * closed


def draw(scene: Keys, width: int = 640, height: int = 400) -> str:
    """It has no text of the user's, and the colours are checked when a scene is read."""
    marks: list[str] = []
    reach: list[tuple[float, float]] = []
    bodies = {body["id"]: body for body in scene["bodies"]}
    for body in bodies.values():
        own = body.get("color") or _engine.color(body["id"], _TYPES.index(body.get("type", "dynamic")))
        for part in body.get("parts", [body]):
            frames = (body,) if part is body else (part, body)
            loops = [[_place(p, *frames) for p in loop] for loop in (_skeleton(part), *part.get("holes", []))]
            radius, color = part.get("radius", 0), part.get("color", own)
            way = "".join(_line(loop, not radius or part.get("closed", False)) for loop in loops)
            paint = f'fill="none" stroke="{color}" stroke-width="{2 * radius:.7g}"' if radius else f'fill="{color}"'
            marks.append(f'<path d="{way}" {paint}/>')
            reach += [(x + side * radius, y + side * radius) for x, y in loops[0] for side in (-1, 1)]
    for pool in scene.get("pools", []):
        corners = [_place(p, pool) for p in _skeleton(pool | {"shape": "box"})]
        marks.append(f'<path d="{_line(corners, True)}" fill="#3d8fd1" opacity="0.35"/>')
    for joint in scene["joints"]:
        a, b = (
            _place(joint[f"local_anchor_{end}"], *([bodies[joint[f"body_{end}"]]] if f"body_{end}" in joint else []))
            for end in "ab"
        )
        way = _line([a, *((x, y) for x, y in joint.get("pulleys", [])), b], False)
        marks.append(f'<path d="{way}" fill="none" stroke="#888" stroke-width="2" vector-effect="non-scaling-stroke"/>')
    xs, ys = zip(*(reach or [(-1, -1), (1, 1)]), strict=True)
    view = f"{min(xs):.7g} {-max(ys):.7g} {max(xs) - min(xs):.7g} {max(ys) - min(ys):.7g}"
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="{view}" '
        f'fill-rule="evenodd" stroke-linecap="round" stroke-linejoin="round">{"".join(marks)}</svg>'
    )
