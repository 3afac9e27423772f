"""The package, against the program and against mechanics. JOSTLE names the program."""

import copy
import json
import locale
import os
import pickle
import re
import signal
import subprocess
import sys
import threading
import xml.dom.minidom
from pathlib import Path

import jostle
import numpy as np
import pandas as pd
import pytest

ROOT = Path(__file__).parents[2]
EVERY_KEY = ROOT / "tests/fuzz/seeds/scene-later.json"


def run(*words):
    done = subprocess.run([os.environ["JOSTLE"], "run", *map(str, words), "--json"], capture_output=True, check=True)
    return json.loads(done.stdout)


def floor_and_ball(**keys):
    world = jostle.World()
    world.add_body("box", size=[20, 1], position=[0, -0.5], type="static")
    return world, world.add_body("circle", radius=0.5, position=[0, 0.5], mass=2, **keys)


@pytest.mark.parametrize(("source", "keys"), [("pile", {"count": 300, "seed": 4}), ("car", {}), (EVERY_KEY, {})])
def test_a_run_has_the_programs_hash(source, keys):
    world = jostle.load(source, friction=0.25, **keys)
    world.step(40)
    options = [word for key, value in keys.items() for word in (f"--{key}", value)]
    assert world.state_hash == run(source, "--steps", 40, "--set", "friction=0.25", *options)["state_hash"]


@pytest.mark.parametrize("name", ["stats", "network", "contacts", "joints", "sensors", "regions"])
def test_a_table_has_the_columns_and_values_of_its_record(name, tmp_path):
    source = ROOT / "tests/fuzz/seeds/scene-full.json"
    run(source, "--steps", 30, f"--{name}", tmp_path / "record.csv")
    record = pd.read_csv(tmp_path / "record.csv")
    world = jostle.load(source)
    world.step(30)
    table = pd.DataFrame(getattr(world, name)())
    assert list(table.columns) == [column for column in record.columns if not column.endswith("_ms")]
    assert len(table)
    last = record.tail(len(table))[table.columns].reset_index(drop=True)
    pd.testing.assert_frame_equal(table, last, check_dtype=False, rtol=1e-5, atol=1e-9)


@pytest.mark.parametrize("source", ["dolls", "pendulum", EVERY_KEY])
def test_a_pickled_copied_or_saved_world_goes_on_to_the_same_bits(source, tmp_path):
    world = jostle.load(source)
    world.step(7)
    world.time_step /= 2
    world.step(9)
    world.save(tmp_path / "é.json")
    others = [pickle.loads(pickle.dumps(world)), copy.deepcopy(world), jostle.load(tmp_path / "é.json")]
    others.append(jostle.World(**world.scene()))
    for each in [world, *others]:
        each.step(200)
    assert {(each.state_hash, each.time) for each in others} == {(world.state_hash, world.time)}
    np.testing.assert_equal(others[0].findings(), world.findings())


def test_bodies_come_from_arrays_and_fall_as_they_should():
    world = jostle.World()
    places = np.column_stack([np.arange(3000) * 2.0, np.zeros(3000)])
    ids = world.add_bodies("circle", position=places, radius=np.linspace(0.1, 0.9, 3000), velocity=[1, 0])
    world.remove_body(ids[1])
    world.set("velocity", [0, 10], [ids[2]])
    world.step(60)
    np.testing.assert_allclose(world.positions[:3], [[1, -5], [4, 5], [7, -5]], atol=1e-3)
    np.testing.assert_allclose(world.get("mass"), np.pi * world.get("radius") ** 2, rtol=1e-5)
    assert list(world.ids[:3]) == [0, 2, 3]


def test_an_array_is_a_copy_that_outlives_its_world():
    world, _ = floor_and_ball()
    before = world.positions
    with pytest.raises(ValueError, match="read-only"):
        before[0] = 1
    world.positions = before + 1
    assert world.positions[1, 1] == 1.5
    del world
    assert before[1, 1] == 0.5


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda w: w.add_body("circle", radios=1), 'did you mean "radius"'),
        (lambda w: w.add_body("circle", radius=float("nan")), "finite"),
        (lambda w: w.add_bodies("circle", radius=[1, -1], position=[[0, 9], [5, 9]]), "row 1: radius"),
        (lambda w: w.add_bodies("circle", radius=[1, 1, 1], position=[[0, 9], [5, 9]]), "position: expected two"),
        (lambda w: w.set("position", [[1, 1], [1, np.inf]]), "body 1: position"),
        (lambda w: w.set("position", np.zeros((3, 2))), "shape"),
        (lambda w: w.set("friction", 1, [7]), "no body with id 7"),
        (lambda w: w.body(-1), "id"),
        (lambda w: w.apply_force(2**40, (1, 0)), "no body"),
        (lambda w: w.add_joint("rod", 1, 5, anchor_a=[0, 0], anchor_b=[1, 1]), "no body with id 5"),
        (lambda w: w.measure((0, 0), (1, 1), (10**6, 10**6)), "slices"),
        (lambda w: setattr(w, "time_step", 0), "time_step"),
        (lambda w: w.step(-1), "from 0 up"),
        (lambda w: jostle.load("piles"), 'did you mean "pile"'),
        (lambda w: jostle.load("car", count=4), "no size for count"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(mistake, words):
    world, _ = floor_and_ball()
    before = world.state_hash
    with pytest.raises(jostle.Error, match=re.escape(words)):
        mistake(world)
    assert world.state_hash == before


def test_forces_joints_and_casts():
    world, ball = floor_and_ball()
    rope = world.add_joint("rope", None, ball, anchor_a=[0, 5], anchor_b=[0, 0.5], motor_force=99, motor_speed=-1)
    world.step(60)
    assert world.joints()["force_y"][0] == pytest.approx(20, rel=0.01)
    assert list(world.cast((0, 9), (0, -9))["body"]) == [ball, 0]
    assert world.cast((0, 0.4), shape={"shape": "circle", "radius": 0.5})["depth"] == pytest.approx([0.1], abs=1e-5)
    world.remove_joint(rope)
    world.configure(gravity=[0, 0])
    world.apply_impulse(ball, (4, 0))
    world.apply_force(ball, (120, 0))
    world.step()
    assert world.velocities[ball, 0] == pytest.approx(3)


def test_a_step_that_is_too_long_gives_a_warning():
    world, _ = floor_and_ball(stiffness=1e9)
    with pytest.warns(jostle.ResultWarning, match="too stiff.*Use time_step"):
        world.step(10)


def test_threads_that_share_a_world_take_turns():
    world, alone = jostle.load("pile", count=500), jostle.load("pile", count=500)

    def work():
        for _ in range(20):
            world.step(2)
            assert len(world.network()) >= 0 < len(world.positions)

    threads = [threading.Thread(target=work) for _ in range(3)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    alone.step(120)
    assert world.state_hash == alone.state_hash


def test_stepping_lets_other_threads_run_and_answers_an_interrupt():
    world = jostle.load("gas", count=500)
    threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        world.step(10**12)
    done = world.steps
    world.step()
    assert world.steps == done + 1


def test_a_locale_with_a_decimal_comma_changes_no_number(tmp_path):
    subprocess.run(["localedef", "-i", "de_DE", "-f", "UTF-8", tmp_path / "de_DE.UTF-8"], check=True)
    (tmp_path / "t.csv").write_text("x,y,radius\n0.5,1.25,0.25\n")
    os.environ["LOCPATH"] = str(tmp_path)
    try:
        locale.setlocale(locale.LC_NUMERIC, "de_DE.UTF-8")
        world = pickle.loads(pickle.dumps(jostle.load(tmp_path / "t.csv", no_room=True, friction=0.125)))
        experiment = jostle.load("pendulum")
        experiment.step(300)
        assert copy.copy(experiment).findings() == experiment.findings()
    finally:
        locale.setlocale(locale.LC_NUMERIC, "C")
        del os.environ["LOCPATH"]
    assert (list(world.positions[0]), world.get("friction")[0]) == ([0.5, 1.25], 0.125)


def test_a_picture_has_a_mark_for_every_part():
    picture = xml.dom.minidom.parseString(jostle.load(EVERY_KEY)._repr_svg_())
    assert len(picture.getElementsByTagName("path")) == 7 + 1 + 2


@pytest.mark.parametrize("code", re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.S))
def test_the_manuals_examples_run(code, tmp_path):
    assert len(code.splitlines()) < 40
    (tmp_path / "example.py").write_text(code)
    subprocess.run([sys.executable, "-W", "error::UserWarning", "example.py"], cwd=tmp_path, check=True)


def two_discs(**scene):
    world = jostle.World(gravity=[0, 0], **scene)
    world.add_bodies("circle", position=[[0, 0], [2, 0]], radius=0.5, mass=1)
    return world


@pytest.mark.parametrize("steps", [0, 3])
def test_a_force_outlasts_an_edit_and_a_copy(steps):
    world = two_discs()
    world.step(steps)
    world.apply_force(0, [60, 0])
    world.set("friction", 0.1)
    for each in (copy.deepcopy(copy.deepcopy(world)), world):
        each.step(2)
        assert each.velocities[0, 0] == pytest.approx(1)


def test_a_copy_has_the_contacts_of_the_last_step():
    world = jostle.load("gas", count=400)
    world.step(50)
    twin = copy.deepcopy(copy.deepcopy(world))
    for _ in range(2):
        assert len(world.network()) > 0
        assert twin.network().tobytes() == world.network().tobytes()
        world.step(), twin.step()


def test_density_is_that_of_a_body_that_was_given_a_mass():
    world = two_discs()
    assert world.get("density") == pytest.approx(4 / np.pi)
    world.set("density", 1)
    assert world.get("mass") == pytest.approx(np.pi / 4)


def test_a_contact_keeps_its_time_and_force_when_the_step_changes():
    world, _ = floor_and_ball()
    world.time_step = 0.01
    world.run(2)
    before = world.contacts()
    world.time_step = 0.001
    assert world.network()["normal_force"] == pytest.approx(20, rel=1e-3)
    assert world.contacts()["normal_impulse"] == pytest.approx(before["normal_impulse"])
    world.step()
    assert world.contacts()["begin_time"] == pytest.approx(before["begin_time"])


@pytest.mark.parametrize(("first", "second", "when"), [(0.01, 0.001, 1), (0.001, 0.05, 1.005), (0.01, 0.01, 0.5)])
def test_a_stage_runs_once_whatever_becomes_of_the_step(first, second, when):
    lid = {"shape": "box", "size": [1, 1], "type": "kinematic", "name": "lid"}
    stage = {"time": 0.995, "body": "lid", "set": {"velocity": [1, 0]}}
    world = jostle.World(time_step=first, bodies=[lid], stages=[stage])
    world.run(when)
    world = copy.deepcopy(world)
    has_run = world.velocities[0, 0]
    world.velocities, world.time_step = [0, 0], second
    world.run(1)
    assert has_run + world.velocities[0, 0] == 1


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda w: w.apply_impulse(0, [1, 0], angular=np.nan), "angular impulse"),
        (lambda w: w.apply_impulse(0, [1, 0], at=[np.nan, 1]), "position"),
        (lambda w: w.set_body(0, id=1), "id"),
        (lambda w: w.set("velocity", "a", 1), "numbers"),
    ],
)
def test_a_bad_push_or_key_changes_nothing(mistake, words):
    world = two_discs()
    before = world.state_hash
    with pytest.raises(jostle.Error, match=words):
        mistake(world)
    assert world.state_hash == before


def test_a_body_can_take_another_shape():
    world = two_discs()
    world.set_body(0, shape="box", size=np.array([1, 2], np.longdouble))
    assert world.body(0)["size"] == [1, 2]
