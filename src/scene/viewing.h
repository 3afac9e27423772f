/* How a scene is looked at. It is saved with the scene, and has no effect on the motion. */
#ifndef SCENE_VIEWING_H
#define SCENE_VIEWING_H

#include "jostle/jostle.h"

/* What can be plotted: its constant, its word in files, its name and its unit. */
// clang-format off
#define QUANTITIES(ROW) \
    ROW(TIME, time, "Time", "s") \
    ROW(X, x, "x", "m") \
    ROW(Y, y, "y", "m") \
    ROW(ANGLE, angle, "Angle", "rad") \
    ROW(VELOCITY_X, velocity_x, "Velocity x", "m/s") \
    ROW(VELOCITY_Y, velocity_y, "Velocity y", "m/s") \
    ROW(SPEED, speed, "Speed", "m/s") \
    ROW(SPIN, spin, "Spin", "rad/s") \
    ROW(ACCELERATION_X, acceleration_x, "Acceleration x", "m/s²") \
    ROW(ACCELERATION_Y, acceleration_y, "Acceleration y", "m/s²") \
    ROW(ACCELERATION, acceleration, "Acceleration", "m/s²") \
    ROW(MOMENTUM_X, momentum_x, "Momentum x", "kg·m/s") \
    ROW(MOMENTUM_Y, momentum_y, "Momentum y", "kg·m/s") \
    ROW(KINETIC, kinetic_energy, "Kinetic energy", "J") \
    ROW(POTENTIAL, potential_energy, "Potential energy", "J") \
    ROW(ENERGY, energy, "Energy", "J") \
    ROW(FORCE_X, force_x, "Force x", "N") \
    ROW(FORCE_Y, force_y, "Force y", "N") \
    ROW(FORCE, force, "Force", "N") \
    ROW(TORQUE, torque, "Torque", "N·m") \
    ROW(NORMAL, normal_force, "Normal force", "N") \
    ROW(FRICTION, friction_force, "Friction force", "N")
// clang-format on

#define QUANTITY_CONSTANT(constant, ...) QUANTITY_##constant,
typedef enum { QUANTITIES(QUANTITY_CONSTANT) QUANTITY_KINDS } quantity;

typedef enum {
    ARROW_WEIGHT,
    ARROW_NORMAL,
    ARROW_FRICTION,
    ARROW_JOINT,
    ARROW_APPLIED,
    ARROW_BUOYANCY,
    ARROW_NET,
    ARROW_VELOCITY,
    ARROW_MOMENTUM,
    ARROW_COMPONENTS,
    ARROW_MOMENTS,
    ARROW_KINDS
} arrow_kind;

#define FORCE_ARROWS ((1U << ARROW_NET) - 1)

/* Each tool, in the toolbar's order: its constant, and its word in files. It is <word>_tool. */
// clang-format off
#define TOOLS(X) \
    X(CIRCLE, circle) X(BOX, box) X(AABB, block) X(POLYGON, polygon) X(BRUSH, brush) X(WALL, wall) \
    X(SPRAY, spray) X(SLING, sling) X(EMITTER, emitter) X(SINK, sink) X(POOL, pool) \
    X(DRAG, drag) X(SELECT, select) X(ERASE, erase) X(KNIFE, knife) X(BLAST, blast) \
    X(JOINT, joint) X(GEAR, gear) X(CHAIN, chain) X(THRUSTER, thruster) \
    X(LABEL, label) X(RULER, ruler) X(REGION, region)
// clang-format on

#define TOOL_CONSTANT(constant, word) TOOL_##constant,
typedef enum { TOOLS(TOOL_CONSTANT) TOOL_KINDS } tool_kind;

typedef enum { UNSTATED_THEME, THEME_DARK, THEME_LIGHT } theme_kind;

enum { MOST_WATCHED = 5 };

typedef struct {
    jo_body items[MOST_WATCHED];
    uint32_t count;
} watch_list;

typedef struct {
    bool paused, grid;
    jo_point center;
    float height;       /* m, from the bottom of the picture to its top; 0: all of the scene */
    watch_list watched; /* the bodies that have arrows, traces and plots */
    uint32_t arrows;    /* a bit for each arrow_kind */
    bool traces, total;
    quantity plot, against; /* no plot is open while `plot` is the time */
    bool energy_bars;
    theme_kind theme;
    uint32_t tools; /* a bit for each tool_kind that it offers; 0: all */
} viewing;

#endif
