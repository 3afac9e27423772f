"""Jostle beside LAMMPS, from the same positions and with the same walls and material. It needs `lmp`."""

import math
import subprocess
import tempfile
import time
from pathlib import Path

import jostle
import numpy as np

GRAINS, SEEDS = 1000, (1, 2, 3)
RESTITUTION = 0.3


def lammps(grains, box, periodic, stiffness, friction, restitution, commands, seconds, stages=1):
    """`grains` has rows of type, x, y, radius and mass. Returns those at each stage's end, and the log."""
    mass = grains[grains[:, 0] == 1, 4].mean() / 2
    decay = -math.log(restitution)
    contact = math.hypot(math.pi, decay) * math.sqrt(mass / stiffness)
    law = f"{stiffness} {stiffness} {2 * decay / contact} {decay / contact} {friction} 1"
    step = contact / 30
    atoms = "".join(
        f"{i + 1} {kind:.0f} {2 * r} {m / (4 / 3 * math.pi * r**3)} {x} {y} 0\n"
        for i, (kind, x, y, r, m) in enumerate(grains)
    )
    size = 2 * grains[:, 3].mean()
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "data").write_text(
            f"grains\n\n{len(grains)} atoms\n3 atom types\n{box[0]} {box[1]} xlo xhi\n{box[2]} {box[3]} ylo yhi\n"
            f"{-size} {size} zlo zhi\n\nAtoms\n\n{atoms}"
        )
        steps = round(seconds / stages / step)
        script = f"""units si
            dimension 2
            atom_style sphere
            boundary {"p" if periodic else "f"} f p
            newton off
            comm_modify vel yes
            read_data data
            neighbor {0.3 * size} bin
            neigh_modify delay 0
            pair_style gran/hooke/history {law}
            pair_coeff * *
            timestep {step}
            group grains type 1
            fix move grains nve/sphere disc
            {commands}
            fix flat all enforce2d
            dump frames all custom {steps} frames x y
            dump_modify frames sort id format float %.12g
            run {steps * stages}"""
        began = time.perf_counter()
        log = subprocess.run(
            ["lmp", "-log", "none"], input=script, cwd=folder, text=True, capture_output=True, check=True
        )
        spent = time.perf_counter() - began
        rows = [
            line.split() for line in Path(folder, "frames").read_text().split("ITEM: ATOMS x y\n", 1)[1].splitlines()
        ]
    frames = np.array([row for row in rows if len(row) == 2 and row[0] != "ITEM:"], float)
    frames = np.concatenate([frames, np.zeros((3, 2))]).reshape(stages + 1, len(grains) + 3, 2)
    return frames[1:, :-3], log.stdout, spent


def grains_of(world):
    bodies = world.bodies()
    loose = np.array([world.body(i)["shape"] == "circle" for i in world.ids])
    radii = np.array([world.body(i)["radius"] for i in world.ids[loose]])
    return np.column_stack([np.ones(len(radii)), world.positions[loose], radii, bodies["mass"][loose]]), loose


def measure(places, radii, low, high):
    """The packing, coordination and mean overlap between two heights, over a box 30 wide."""
    gaps = np.linalg.norm(places[:, None] - places[None], axis=2) - radii[:, None] - radii[None]
    np.fill_diagonal(gaps, 1)
    within = (places[:, 1] > low) & (places[:, 1] < high) & (np.abs(places[:, 0] - 15) < 13)
    below = np.clip((np.array([[low], [high]]) - places[:, 1]) / radii, -1, 1)
    segments = radii**2 * (np.arcsin(below) + below * np.sqrt(1 - below**2))
    covered = (segments[1] - segments[0]).sum() / 30 / (high - low)
    return covered, (gaps[within] < 0).sum(axis=1).mean(), -np.minimum(gaps[within], 0).sum(axis=1).mean()


def box_of_grains(seed, stiffness, friction, gravity, time_step):
    """Each of a pair has twice its stiffness. The walls are smooth, and the last is the lid."""
    grain = {
        "shape": "circle",
        "radius": 0.5,
        "friction": friction,
        "restitution": RESTITUTION,
        "stiffness": 2 * stiffness,
    }
    walls = [
        {
            "shape": "box",
            "size": size,
            "position": place,
            "type": "kinematic",
            "friction": 0,
            "stiffness": 2 * stiffness,
        }
        for size, place in [([2, 99], [-1, 25]), ([2, 99], [31, 25]), ([99, 2], [15, -1]), ([99, 2], [15, 51])]
    ]
    fill = {
        "position": [15, 25],
        "size": [30, 50],
        "count": GRAINS,
        "bodies": [grain],
        "size_spread": 0.2,
        "seed": seed,
    }
    world = jostle.World(gravity=[0, -gravity], sleep=False, time_step=time_step, bodies=walls, fills=[fill])
    world.threads = 1
    return world


def wall(name, stiffness, place):
    return f"fix {name} all wall/gran hooke/history {stiffness} 0 {0.8 * math.sqrt(stiffness)} 0 0 0 {place}\n"


def walls(stiffness):
    return wall("sides", stiffness, "xplane 0 30") + wall("floor", stiffness, "yplane 0 NULL")


def poured_bed(seed):
    stiffness, seconds = 1e5, 12
    world = box_of_grains(seed, stiffness, 0.5, 10, 0.001)
    grains, loose = grains_of(world)
    commands = walls(stiffness) + "fix fall all gravity 10 vector 0 -1 0"
    frames, _, theirs = lammps(grains, (-1, 31, -1, 51), False, stiffness, 0.5, RESTITUTION, commands, seconds)
    began = time.perf_counter()
    world.run(seconds)
    ours = time.perf_counter() - began
    return (*measure(world.positions[loose], grains[:, 3], 2, 26)[:2], ours), (
        *measure(frames[-1], grains[:, 3], 2, 26)[:2],
        theirs,
    )


def at_pressure(frames, radii, lids):
    """The packing and coordination when the overlaps of a grain first add up to 1% of its width."""
    rows = np.array([measure(places, radii, 2, lid - 2)[1:] for places, lid in zip(frames, lids, strict=True)])
    overlap = np.maximum.accumulate(rows[:, 1])
    return np.interp(0.01, overlap, math.pi * (radii**2).sum() / 30 / lids), np.interp(0.01, overlap, rows[:, 0])


def compression(seed, friction):
    """The lid comes down by half a cosine, so it is slowest at the end."""
    stiffness, seconds, stages, drop = 2000, 160, 80, 9.6
    world = box_of_grains(seed, stiffness, friction, 0, 0.008)
    grains, loose = grains_of(world)
    lid_at = lambda t: 50 - drop * (1 - np.cos(math.pi * t / seconds))  # noqa: E731
    commands = walls(stiffness) + wall("lid", stiffness, f"yplane NULL 50 wiggle y {-drop} {2 * seconds}")
    frames, _, theirs = lammps(
        grains, (-1, 31, -1, 51), False, stiffness, friction, RESTITUTION, commands, seconds, stages
    )
    began, own = time.perf_counter(), []
    for turn in range(10 * stages):
        span = seconds / stages / 10
        world.set("velocity", [[0, (lid_at((turn + 1) * span) - lid_at(turn * span)) / span]], [3])
        world.run(span)
        own += [world.positions[loose]] * (turn % 10 == 9)
    ours = time.perf_counter() - began
    lids, late = lid_at(seconds * np.arange(1, stages + 1) / stages), slice(-26, None)
    return (*at_pressure(own[late], grains[:, 3], lids[late]), ours), (
        *at_pressure(frames[late], grains[:, 3], lids[late]),
        theirs,
    )


def shear(seed):
    """The built-in, whose grains are rigid. Its friction is the drag on the lid over its load."""
    world = jostle.load("shear", count=500, seed=seed, diameter=1)
    world.threads = 1
    floor, lid = world.body(0), world.body(1)
    grains, _ = grains_of(world)
    load, width, seconds = -lid["force"][1], world.scene()["periodic"]["x"][1], 2800 * world.time_step
    mass = world.bodies()["mass"][1] / len(lid["parts"])
    rows = [
        (
            kind,
            (wall["position"][0] + part["position"][0]) % width,
            wall["position"][1] + part["position"][1],
            part["radius"],
            mass,
        )
        for kind, wall in ((2, floor), (3, lid))
        for part in wall["parts"]
    ]
    commands = f"""group floor type 2
        group lid type 3
        neigh_modify exclude type 2 2 exclude type 3 3
        fix drive floor move linear {floor["velocity"][0]} 0 0
        fix drag lid viscous {lid["linear_drag"] / len(lid["parts"])}
        fix load lid aveforce NULL {-load / len(lid["parts"])} NULL
        fix rail lid setforce 0 NULL 0
        fix slide lid nve
        variable rub equal f_rail[1]
        fix mean all ave/time 10 100 1000 v_rub
        thermo_style custom step f_mean
        thermo 1000"""
    box = (0, width, -3, lid["position"][1] + 3)
    _, log, theirs = lammps(np.vstack([grains, rows]), box, True, 2000 * load / width, 0.4, 0.1, commands, seconds)
    rubs = [float(line.split()[1]) for line in log.split("f_mean")[-1].split("Loop")[0].splitlines()[1:]]
    began, own = time.perf_counter(), []
    for _ in range(2800):
        world.step()
        own.append(world.joints()["force_x"][0])
    friction = lambda forces: abs(np.mean(forces[len(forces) // 2 :])) / load  # noqa: E731
    return (friction(own), math.nan, time.perf_counter() - began), (friction(rubs), math.nan, theirs)


if __name__ == "__main__":
    print("| Study | Jostle | LAMMPS | Coordination | LAMMPS's | Seconds | LAMMPS's |\n|---|---|---|---|---|---|---|")
    for name, study, arguments in [
        ("Poured bed: packing", poured_bed, ()),
        ("Compression at friction 0.5: packing", compression, (0.5,)),
        ("Compression at friction 1: packing", compression, (1,)),
        ("Shear at I = 0.03: friction", shear, ()),
    ]:
        runs = np.array([study(seed, *arguments) for seed in SEEDS])
        (ours, theirs), error = runs.mean(axis=0), runs.std(axis=0, ddof=1)[:, 0] / math.sqrt(len(SEEDS))
        print(
            f"| {name} | {ours[0]:.3f} ± {error[0]:.3f} | {theirs[0]:.3f} ± {error[1]:.3f} "
            f"| {ours[1]:.2f} | {theirs[1]:.2f} | {ours[2]:.1f} | {theirs[2]:.1f} |".replace("nan", ""),
            flush=True,
        )
