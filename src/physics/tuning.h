/* Every constant that changes a result, but for guards against rounding. docs/physics.md tells how
 * they are used.
 *
 * Lengths are in units of a body's inner radius, and a pair takes that of its smaller body, so
 * marbles and boulders behave alike. Those in seconds and metres are for a step of the usual
 * length. With another, a second counts as 1 / tempo of one and a metre as 1 / tempo². */
#ifndef PHYSICS_TUNING_H
#define PHYSICS_TUNING_H

/* Gaps between two surfaces. */
#define DEEP 0.4F /* an overlap that may not be driven deeper, or a body could pass through */
#define TRESPASS                                                                                   \
    0.1F           /* the overlap that a bounce may come late by, which saves strides and events */
#define NEAR 0.05F /* within it, a pair is given to the solver, in time to stop an overlap */
#define PARTED 0.02F   /* past it a contact with no load has ended, so records don't flicker */
#define SLIVER 0.01F   /* corners that overlap by less slide past each other, and don't catch */
#define UNEVEN 4e-3F   /* two faces that are out of line by less are one surface */
#define FINE 1e-3F     /* an error of place, or in a second, that nobody would see */
#define TOUCHING 1e-4F /* no gap and no overlap: a search for a touch has to end somewhere */
#define PROBE_LENGTH                                                                               \
    20.0F              /* times UNEVEN; how far past a face's end its continuation is sought       \
                        */
#define SAME_SIDE 0.5F /* a cosine; normals that differ by more are those of different faces */

/* Soft contacts and joints: frequencies as shares of the substep rate, and damping ratios. They are
 * the stiffest at which a bed 250 deep and a long chain still come to rest. */
#define OVER_RELAXATION 1.4F /* speeds up Gauss and Seidel's method; past 1.57 stacks ring */
#define CONTACT_FREQUENCY 0.29F
#define CONTACT_DAMPING 7.0F
#define FIXED_CONTACT_FREQUENCY 0.5F /* against a wall, which one pass solves exactly */
#define JOINT_FREQUENCY 0.35F
#define JOINT_DAMPING 4.0F
#define PUSH_RATE                                                                                  \
    12.0F           /* per second; the fastest push out of an overlap, so that none is a blow      \
                     */
#define EASING 0.1F /* the share of slack that goes in a step; more would shuffle the bodies */
#define FRICTION_MEMORY 0.01F /* how far its mean follows a contact's friction in a step */
#define FRICTION_KEPT 0.95F   /* of its excess over that mean; at 1, tall stacks sway */
enum {
    COLORS_DEALT = 4
}; /* enough to mix the order of a wall's contacts; more would empty the lanes */

/* The springs on a body, as (ω h)². */
#define STIFF_SPRING 1.0F    /* past it they are damped; undamped, they would blow up at 4 */
#define STIFFEST_SPRING 8.0F /* past it the solver can't follow them, and they are softened */
#define RIGID_SPRING 100.0   /* on a whole group; past it one can only be a rod */

/* Four substeps keep the sag of a contact small for bodies of this radius, in usual gravity.
 * Smaller ones get more, unless they are fewer than one in SMALL_FEW of those awake. */
#define EASY_RADIUS 0.04F   /* m */
#define USUAL_GRAVITY 10.0F /* m/s² */
enum { LEAST_SUBSTEPS = 4, MOST_SUBSTEPS = 16, SMALL_FEW = 4 };

/* Impacts. */
#define SPEED_NOISE 1e-5F    /* a share of their speeds; a slower approach is only rounding */
#define SAME_MOMENT 0.01F    /* substeps; blows on one machine that are closer act together */
#define BOUNCE_STEPS 2.0F    /* by default, what gravity adds in so many steps doesn't bounce; */
#define BOUNCE_SUBSTEPS 1.5F /* under one substep's worth, nothing could ever come to rest */
#define HARD_HIT 0.25F       /* closing by more in a substep, a pair outruns the solver's normal */
#define CRUSHING 2.0F        /* per second; closing faster, a DEEP pair is stopped as an impact */
#define WALL_LIKE 64.0F      /* a body this many times heavier could press another through a wall */
enum {
    MOST_BLOWS = 6,           /* that act together; their cost goes as the square */
    MOST_HITS = 12,           /* that lose energy, in a substep: an inelastic collapse has no end */
    ELASTIC_HITS_TO_ONE = 400 /* a ball that a piston squeezes needs that many */
};

/* Crowds. A hit that loses all its energy raises a body's crowding by CROWDING_OF_A_HIT. Five in
 * quick succession show a collapse, and it takes 24 quiet steps at most to leave the crowd. */
enum { CROWDING_OF_A_HIT = 8, CROWDED = 40, MOST_CROWDING = 64 };
enum { HEMMED_IN = 2 }; /* touches; with fewer, a body has room to bounce */

/* A body may sleep when no point of it has been faster than either of these for so many steps. */
#define STILL_SHARE 0.02F     /* per second; for small bodies, which creep slowly */
#define STILL_SPEED 0.005F    /* m/s; for large ones, whose creep would show */
enum { STEPS_TO_SLEEP = 30 }; /* longer than a pendulum lingers at the top of its swing */

/* The choice of solver. */
#define MOST_STRAIN 0.02F /* what iteration may give under a lasting load, and not look soft */
#define BLOW_STRAIN 0.1F  /* and under one that passes, or that a soft heap puts on */
#define HEAVY 8.0F /* a ratio of masses, past which iteration no longer converges in a step */
#define HYSTERESIS                                                                                 \
    0.25F /* of a limit, under which a body is let go; that alone doubles its load                 \
           */
enum {
    THIN = 8,       /* bodies across; factoring costs as the square of this, for each body */
    STEPS_HELD = 15 /* by the direct solver, after the last need: each change of solver is a jolt */
};

/* The direct solver. */
#define DIRECT_STIFFNESS                                                                           \
    100.0           /* times a group's mass; more would lose the light bodies' digits              \
                     */
#define NEARLY 0.99 /* of an impulse is kept, so that those that only fight each other fade */
#define DIRECT_FRICTION 0.03 /* of the stiffness; friction keeps its impulse, so it needs less */
#define MOST_CURVED_TURN 0.5 /* rad in a substep; past it, aiming along the curve does harm */
#define MOST_GAIN 0.1        /* of a group's energy; a push that adds more has met a dead centre */
#define SERVO_STEPS 6.0      /* in which a servo would reach its target, with no overshoot */
enum {
    FEW_ROUNDS = 6,  /* for a method that converges at once or never */
    MANY_ROUNDS = 96 /* for one that is sure to, as a bound on its time */
};

/* These change only the speed. A fat box saves searching the quadtree, and costs idle pairs. */
#define FAT_ROOM 0.12F          /* all round */
#define FAT_ROOM_FOR_SPEED 0.3F /* and this share of a step's travel */
#define FAT_STEPS_AHEAD 3.0F    /* it reaches along the path by so many steps, */
#define FAT_MOST_AHEAD 2.0F     /* but no farther than this */
#define FAT_TOO_LARGE 1.3F      /* one this much larger than a new one is replaced */
#define ROUNDING 3e-7F          /* a few roundings of a float, as a share of its size */

#endif
