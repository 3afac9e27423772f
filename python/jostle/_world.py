"""A world, and its bodies and records as arrays."""

from __future__ import annotations

import functools
import json
import math
import operator
import os
import threading
import warnings
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _engine
from ._engine import Error
from ._picture import draw

Floats = NDArray[np.float64]
Table = NDArray[np.void]
Pair = Sequence[float] | Floats
_State = tuple[str, str | None, int, dict[str, bytes]]

_PAIRS = {"position", "velocity", "size", "force"}
_LISTS = {"vertices", "points", "parts", "holes", "thrusters", "layers", "collides_with"}
_OF_SHAPE = {"radius", "length", "size", "vertices", "points", "closed", "parts", "holes"}
_EVENTS = ("begun", "ended", "broken", "left")


class ResultWarning(UserWarning):
    """A scene was not read quite as it stands, or its step is too long for it."""


def _plain(value: object) -> object:
    if isinstance(value, np.ndarray | np.generic):
        return (value.astype(float) if value.dtype.kind == "f" else value).tolist()
    raise TypeError(f"expected numbers, texts, lists or dictionaries, not {type(value).__name__}")


def _json(value: object) -> str:
    try:
        return json.dumps(value, default=_plain, allow_nan=False)
    except ValueError as error:
        raise Error(f"expected finite numbers in {value!r:.200}") from error


@functools.cache
def _layout(name: str) -> np.dtype[np.void]:
    size, columns = _engine.layout(name)
    names, offsets, formats = zip(*columns, strict=True)
    return np.dtype({"names": names, "offsets": offsets, "formats": formats, "itemsize": size})


def _columns(layout: str, data: bytes) -> dict[str, NDArray[Any]]:
    rows = np.frombuffer(data, _layout(layout))
    wide = {"f": np.float64, "u": np.int64, "i": np.int64, "b": np.bool_}
    return {name: rows[name].astype(wide[rows[name].dtype.kind]) for name in rows.dtype.names or ()}


def _table(columns: Mapping[str, ArrayLike]) -> Table:
    """A value that is no array stands for every row."""
    arrays = {name: np.asarray(values) for name, values in columns.items()}
    count = next((len(values) for values in arrays.values() if values.ndim), 1)
    table = np.empty(count, [(name, values.dtype) for name, values in arrays.items()])
    for name, values in arrays.items():
        table[name] = values
    return table


def load(
    source: str | os.PathLike[str],
    *,
    count: int | None = None,
    seed: int | None = None,
    set: Mapping[str, object] | None = None,
    columns: str | None = None,
    frame: int | None = None,
    scale: float = 0,
    radius: float = 0,
    fixed_types: str | None = None,
    no_room: bool = False,
    **keys: object,
) -> World:
    """Opens a built-in scene, a scene file or a table of bodies, as `jostle run` does.

    The named arguments are that command's options. Any other, such as `friction=0.3`, is one of its
    `--set` keys; so are those in `set`, for a parameter whose name is taken.
    """
    if min(seed or 0, frame or 0) < 0 or (count is not None and count < 1):
        raise Error("expected a seed and a frame from 0 up, and a count from 1 up")
    given = {**(set or {}), **keys}
    engine = _engine.Engine(
        source=os.fsencode(source),
        overrides=tuple(f"{key}={value if isinstance(value, str) else _json(value)}" for key, value in given.items()),
        count=count or 0,
        seed=-1 if seed is None else seed,
        columns=columns,
        frame=-1 if frame is None else frame,
        scale=scale,
        radius=radius,
        fixed_types=fixed_types,
        no_room=no_room,
    )
    world = World.__new__(World)
    world._adopt(engine)
    return world


class World:
    """A scene that can be stepped, read and changed.

    Every array that it gives is a copy. It has one row for each body, static ones too, in order of
    id. Tables are structured arrays, which `pandas.DataFrame` takes as they are. Threads may share
    a world, and then take turns.
    """

    __slots__ = ("__weakref__", "_engine", "_events", "_lock", "_warned")

    def __init__(self, **scene: object) -> None:
        """Builds one from the keys of a scene file, such as `gravity`, `time_step` or `bodies`."""
        self._adopt(_engine.Engine(text=_json(dict(scene, jostle=3))))

    def _adopt(self, engine: _engine.Engine) -> None:
        self._engine = engine
        self._lock = threading.RLock()
        self._warned = ""
        self._events: dict[str, bytes] = {}  # those of a copy's last step, which its engine never took
        if warning := engine.facts()["warning"]:
            warnings.warn(warning, ResultWarning, stacklevel=3)

    def _fact(self, name: str) -> Any:
        with self._lock:
            return self._engine.facts()[name]

    def _read(self, layout: str, name: str, *region: object) -> dict[str, NDArray[Any]]:
        with self._lock:
            return _columns(layout, self._events.get(name) or self._engine.table(name, *region))

    def __getstate__(self) -> _State:
        with self._lock:
            events = self._events or {name: self._engine.table(name) for name in _EVENTS}
            return (*self._engine.text(), self.threads, events)

    def __setstate__(self, state: _State) -> None:
        self._adopt(_engine.Engine(text=state[0], measured=state[1]))
        self.threads, self._events = state[2:]

    def __len__(self) -> int:
        return int(self._fact("bodies"))

    def __repr__(self) -> str:
        return f"<jostle.World of {len(self)} bodies at {self.time:g} s>"

    def _repr_svg_(self) -> str:
        return draw(self.scene())

    # Time

    def step(self, count: int = 1) -> None:
        """Takes so many steps. Other threads run meanwhile, and Ctrl+C stops it after a whole step."""
        if operator.index(count) < 0:
            raise Error(f"expected a number of steps from 0 up, not {count}")
        with self._lock:
            if count:
                self._events = {}
            warning = self._engine.step(count)
        if warning != self._warned:
            self._warned = warning
            if warning:
                warnings.warn(warning, ResultWarning, stacklevel=2)

    def run(self, seconds: float | None = None) -> None:
        """Steps for so long: by default what its experiment needs, or 600 steps."""
        if seconds is None:
            seconds = self._fact("usual_seconds") or 600 * self.time_step
        self.step(round(seconds / self.time_step))

    @property
    def steps(self) -> int:
        """How many steps are done."""
        return int(self._fact("step"))

    @property
    def time(self) -> float:
        """In seconds."""
        return float(self._fact("time"))

    @property
    def time_step(self) -> float:
        """The length of a step, which may be changed at any time."""
        return float(self._fact("time_step"))

    @time_step.setter
    def time_step(self, seconds: float) -> None:
        with self._lock:
            self._engine.configure(seconds, self.threads)

    @property
    def threads(self) -> int:
        """How many a step may use; 0 is one for each core. It changes no result."""
        return int(self._fact("threads"))

    @threads.setter
    def threads(self, count: int) -> None:
        with self._lock:
            self._engine.configure(self.time_step, count)

    @property
    def state_hash(self) -> str:
        """Of every pose and velocity, as in the summary of `jostle run`."""
        with self._lock:
            return f"{self._engine.hash():016x}"

    # Arrays

    def get(self, key: str) -> Floats:
        """Any key that is a number or a pair, of every body. The array can't be written to."""
        with self._lock:
            data, width = self._engine.get(key)
        values = np.frombuffer(data)
        return values.reshape(-1, 2) if width == 2 else values

    def set(self, key: str, values: ArrayLike, bodies: ArrayLike | None = None) -> None:
        """Sets such a key of the bodies with these ids, or of all. A bad value changes nothing."""
        with self._lock:
            whole = self.get(key).copy()
            rows = np.arange(len(whole)) if bodies is None else self._rows(bodies)
            try:
                values = np.asarray(values, float)
            except (TypeError, ValueError) as error:
                raise Error(f"{key}: expected numbers, not {values!r:.200}") from error
            try:
                whole[rows] = values
            except ValueError as error:
                raise Error(f"{key}: expected the shape {whole[rows].shape}, not {np.shape(values)}") from error
            self._engine.set(key, whole.tobytes())

    def _rows(self, bodies: ArrayLike) -> NDArray[np.intp]:
        ids, wanted = self.ids, np.asarray(bodies)
        if wanted.dtype == bool:
            wanted = ids[wanted]
        if (missing := np.setdiff1d(wanted, ids)).size:
            raise Error(f"there is no body with id {missing[0]}")
        return np.searchsorted(ids, wanted)

    @property
    def ids(self) -> NDArray[np.int64]:
        """The id of the body in each row."""
        with self._lock:
            return np.frombuffer(self._engine.table("bodies"), _layout("body"))["body"].astype(np.int64)

    @property
    def positions(self) -> Floats:
        """A row of x and y for each body. To change them, assign a whole array or use `set`."""
        return self.get("position")

    @positions.setter
    def positions(self, values: ArrayLike) -> None:
        self.set("position", values)

    @property
    def velocities(self) -> Floats:
        """Likewise, in m/s."""
        return self.get("velocity")

    @velocities.setter
    def velocities(self, values: ArrayLike) -> None:
        self.set("velocity", values)

    @property
    def angles(self) -> Floats:
        """Counter-clockwise."""
        return self.get("angle")

    @angles.setter
    def angles(self, values: ArrayLike) -> None:
        self.set("angle", values)

    @property
    def angular_velocities(self) -> Floats:
        """In rad/s."""
        return self.get("angular_velocity")

    @angular_velocities.setter
    def angular_velocities(self, values: ArrayLike) -> None:
        self.set("angular_velocity", values)

    # Changes

    def edit(self, kind: str, /, **keys: object) -> None:
        """Makes any edit that a replay can have, such as `add_region`, `explode` or `fire`."""
        with self._lock:
            self._engine.edit(kind, _json(keys))

    def add_body(self, shape: str, **keys: object) -> int:
        """Returns its id."""
        with self._lock:
            self.edit("add_body", shape=shape, **keys)
            return int(self._fact("next_body")) - 1

    def add_bodies(self, shape: str, **keys: Any) -> NDArray[np.int64]:
        """Adds many at once, and returns their ids.

        A key that is a number or a pair may have one value for all, or an array with a row for each.
        """
        arrays = {
            key: np.ascontiguousarray(value, float)
            for key, value in keys.items()
            if key not in _LISTS and not isinstance(value, str | dict) and np.ndim(value) > (key in _PAIRS)
        }
        if not arrays:
            raise Error("expected an array with a row for each body, such as `position`")
        count = len(next(iter(arrays.values())))
        # Ones stand in for the arrays, since a shape needs its size.
        like = keys | {key: np.ones(values.shape[1:]) for key, values in arrays.items()}
        columns = tuple((key, values.tobytes()) for key, values in arrays.items())
        with self._lock:
            self._engine.add(_json(dict(like, shape=shape)), count, columns)
            end = self._fact("next_body")
        return np.arange(end - count, end, dtype=np.int64)

    def add_joint(self, type: str, body_a: int | None, body_b: int | None, **keys: object) -> int:
        """Returns its id. A body that is None is the world."""
        with self._lock:
            self.edit("add_joint", type=type, body_a=body_a, body_b=body_b, **keys)
            return int(self._fact("next_joint")) - 1

    def _keys(self, what: str, number: int) -> dict[str, Any]:
        with self._lock:
            return dict(json.loads(self._engine.describe(what, number)))

    def body(self, body: int) -> dict[str, Any]:
        """Its keys, as a scene file has them."""
        return self._keys("body", body)

    def joint(self, joint: int) -> dict[str, Any]:
        """Its keys, as a scene file has them."""
        return self._keys("joint", joint)

    def set_body(self, body: int, **keys: object) -> None:
        """Changes some of its keys."""
        with self._lock:
            old = self.body(body)
            if keys.get("id", body) != body:
                raise Error("a body's id can't be changed")
            if keys.get("shape", old["shape"]) != old["shape"]:
                old = {key: value for key, value in old.items() if key not in _OF_SHAPE}
            if "density" in keys:
                old.pop("mass", None)
            self.edit("set_body", **old | keys)

    def set_joint(self, joint: int, **keys: object) -> None:
        """Changes some of its keys."""
        with self._lock:
            if keys.get("id", joint) != joint:
                raise Error("a joint's id can't be changed")
            self.edit("set_joint", **self.joint(joint) | keys)

    def configure(self, **keys: object) -> None:
        """Changes `gravity`, `sleep`, `periodic`, `pools` and the like."""
        with self._lock:
            self.edit("settings", **self._keys("settings", 0) | keys)

    def remove_body(self, body: int) -> None:
        """With its joints. Its id is never used again."""
        self.edit("remove_body", id=body)

    def remove_joint(self, joint: int) -> None:
        """Its id is never used again."""
        self.edit("remove_joint", id=joint)

    def apply_force(self, body: int, force: Pair = (0, 0), at: Pair | None = None, torque: float = 0) -> None:
        """Through the next step, at a point of the world or else the centre."""
        with self._lock:
            self._engine.push(body, False, tuple(force), at is None, (0, 0) if at is None else tuple(at), torque)

    def apply_impulse(self, body: int, impulse: Pair = (0, 0), at: Pair | None = None, angular: float = 0) -> None:
        """At once, at a point of the world or else the centre."""
        with self._lock:
            self._engine.push(body, True, tuple(impulse), at is None, (0, 0) if at is None else tuple(at), angular)

    # Tables

    def bodies(self) -> Table:
        """The columns of a trace, and each body's mass, area, open contacts and whether it is awake."""
        with self._lock:
            return _table({"step": self.steps, "time": self.time, **self._read("body", "bodies")})

    def stats(self) -> Table:
        """One row, with the columns of `--stats` but for the timings."""
        return _table(self._read("stats", "stats"))

    def network(self) -> Table:
        """The contacts that bore a force in the last step or are open, with the columns of `--network`."""
        with self._lock:
            held, ended = self._read("link", "open"), self._read("link", "ended")
            bore = ended["normal_force"] != 0
            columns = {name: np.concatenate([held[name], ended[name][bore]]) for name in held}
            torque = columns.pop("torque")
            flags = (np.arange(len(torque)) >= len(held["torque"])).astype(np.int64)
            return _table({**columns, "step": self.steps, "time": self.time, "ended": flags, "torque": torque})

    def contacts(self, which: str = "open") -> Table:
        """Those that are "open", or have "begun" or "ended" in the last step, with the columns of `--contacts`."""
        if which not in ("open", "begun", "ended"):
            raise Error(f'expected "open", "begun" or "ended", not {which!r}')
        with self._lock:
            lives = self._read("life", which)
            pair = {name: lives.pop(name) for name in ("body_a", "body_b")}
            begin = self.time + (lives.pop("begin_step") - self.steps) * self.time_step
            return _table(
                {**pair, "begin_time": begin, "end_time": self.time if which == "ended" else math.nan, **lives}
            )

    def joints(self, broken: bool = False) -> Table:
        """The columns of `--joints`, of all or of those that broke in the last step."""
        with self._lock:
            return _table(
                {"step": self.steps, "time": self.time, **self._read("joint", "broken" if broken else "joints")}
            )

    def sensors(self) -> Table:
        """The passages that ended in the last step, and those that go on, with the columns of `--sensors`."""
        with self._lock:
            left, inside = self._read("passage", "left"), self._read("passage", "inside")
        inside["end_time"][:] = math.nan
        return _table({name: np.concatenate([left[name], inside[name]]) for name in left})

    def measure(self, position: Pair, size: Pair, slices: tuple[int, int] = (1, 1)) -> Table:
        """Packing, stress and flow in each slice of a rectangle, from left to right and then upward."""
        return _table(self._read("slice", "slices", tuple(position), tuple(size), tuple(slices)))

    def regions(self) -> Table:
        """The scene's own regions, with the columns of `--regions`."""
        with self._lock:
            found = [(name, self._read("slice", "slices", *place)) for name, *place in self._engine.table("regions")]
            columns = {
                key: np.concatenate([empty, *(slices[key] for _, slices in found)])
                for key, empty in _columns("slice", b"").items()
            }
            names = np.array([name for name, slices in found for _ in slices["x"]], str)
            return _table({"step": self.steps, "time": self.time, "region": names, **columns})

    def cast(
        self,
        start: Pair,
        end: Pair | None = None,
        shape: Mapping[str, object] | None = None,
        layers: Iterable[int] = range(32),
        sensors: bool = False,
    ) -> Table:
        """All that a point or a shape meets on its way, the nearest first; with no end, all that it overlaps."""
        mask = sum(1 << layer for layer in frozenset(layers) & frozenset(range(32)))
        with self._lock:
            text = None if shape is None else _json(dict(shape))
            hits = self._engine.query(text, tuple(start), tuple(start if end is None else end), mask, sensors)
        return _table(_columns("hit", hits if mask else b""))

    def findings(self) -> dict[str, tuple[float, float]]:
        """What its experiment has measured, and the theory; NaN for what isn't known."""
        with self._lock:
            return self._engine.findings()

    # Files

    def scene(self) -> dict[str, Any]:
        """All of it, as its file would have it. `World(**scene)` goes on to the same bits."""
        with self._lock:
            return dict(json.loads(self._engine.text()[0]))

    def save(self, path: str | os.PathLike[str]) -> None:
        """As a scene file, which the window opens."""
        with self._lock:
            self._engine.save(os.fsencode(path))
