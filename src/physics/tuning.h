/* The step's constants. Lengths are in units of a body's inner radius, and a pair takes that of
 * its smaller body, so marbles and boulders behave alike. docs/physics.md gives the reasons. */
#ifndef PHYSICS_TUNING_H
#define PHYSICS_TUNING_H

/* Gaps between two surfaces. */
#define NEAR 0.05F      /* within it, or about to be, a pair is given to the solver */
#define PARTED 0.02F    /* past it a contact that bears no load has ended */
#define SLIVER 0.01F    /* corners that overlap by less slide past each other */
#define TOUCHING 1e-4F  /* what counts as no gap, and no overlap */
#define NO_BOUNCE 0.25F /* an overlap too deep to bounce from */
#define DEEP 0.4F       /* an overlap that may not be driven deeper */
#define TANGLED 0.75F   /* a pair that starts deeper was spawned so, and is left to ease apart */

/* Motion. */
#define HARD_HIT 0.25F /* closing by more in a substep, a pair is stopped at its time of impact */
#define CRUSHING 2.0F  /* per second; closing faster, a DEEP pair is stopped likewise */
#define STRAY 0.5F     /* a body this far from its plan looks for new neighbours */

/* A fat box saves searching the quadtree, and costs idle pairs. These gave the fastest steps. */
#define FAT_ROOM 0.12F          /* all round */
#define FAT_ROOM_FOR_SPEED 0.3F /* and this share of a step's travel */
#define FAT_STEPS_AHEAD 3.0F    /* it reaches along the path by so many steps, */
#define FAT_MOST_AHEAD 2.0F     /* but no farther than this */
#define FAT_TOO_LARGE 1.3F      /* one this much larger than a new one is replaced */
#define ROUNDING 3e-7F          /* a few roundings of a float, as a share of its size */

/* A body is still when no point of it is faster than either of these. */
#define STILL_SHARE 0.02F   /* per second */
#define STILL_SPEED 0.005F  /* m/s */
#define USUAL_GRAVITY 10.0F /* m/s²; in weaker gravity all motion is slow, and both shrink */

/* Soft contacts and joints: frequencies as shares of the substep rate, and damping ratios.
 * Past a share of 0.22, one pass cannot keep up with the spring, and tall stacks ring. */
#define CONTACT_FREQUENCY 0.175F
#define CONTACT_DAMPING 13.0F
#define FIXED_CONTACT_FREQUENCY 0.5F
#define JOINT_FREQUENCY 0.29F
#define JOINT_DAMPING 4.0F

/* The springs on a body, as (ω h)². */
#define STIFF_SPRING 1.0F    /* past it they are damped; undamped, they would blow up at 4 */
#define STIFFEST_SPRING 8.0F /* past it the solver can't follow them, and they are softened */

#endif
