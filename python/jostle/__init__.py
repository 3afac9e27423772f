"""Jostle: fast, repeatable 2D rigid bodies, with the statistics of grains.

Units are metres, kilograms, seconds and radians, and y points up. Bodies, joints and settings have
the keys of the scene format, and tables have the columns of the records.

>>> import jostle
>>> world = jostle.load("pile", count=500)
>>> world.step(60)
>>> world.positions.shape
(504, 2)
"""

from . import _engine
from ._engine import Error
from ._world import ResultWarning, World, load

__all__ = ["Error", "ResultWarning", "World", "load", "scenes"]
__version__ = _engine.version


def scenes() -> dict[str, str]:
    """The built-in scenes: each name, with a line about it."""
    return dict(_engine.scenes())
