/* Each experiment: its constant, its word in a scene file, and whether it is about grains in bulk,
 * so that more of the same may join it. What it measures is <word>_experiment, in record/theories.
 */
#ifndef SCENE_EXPERIMENT_LIST_H
#define SCENE_EXPERIMENT_LIST_H

#define EXPERIMENTS(X)                                                                             \
    X(GAS, gas, true)                                                                              \
    X(COOLING, cooling, true)                                                                      \
    X(PI, pi, false)                                                                               \
    X(CRADLE, cradle, false)                                                                       \
    X(GALTON, galton, true)                                                                        \
    X(HOPPER, hopper, true)                                                                        \
    X(PENDULUM, pendulum, false)                                                                   \
    X(JAM, jam, true)                                                                              \
    X(SHEAR, shear, true)                                                                          \
    X(SILO, silo, true)                                                                            \
    X(SHAKER, shaker, true)                                                                        \
    X(INCLINE, incline, false)                                                                     \
    X(CARTS, carts, false)                                                                         \
    X(PROJECTILE, projectile, false)                                                               \
    X(ATWOOD, atwood, false)                                                                       \
    X(SPRING, spring, false)                                                                       \
    X(LEVER, lever, false)                                                                         \
    X(FLOATING, floating, false)                                                                   \
    X(ROCKET, rocket, false)                                                                       \
    X(RESONANCE, resonance, false)                                                                 \
    X(WAVES, waves, false)                                                                         \
    X(KEPLER, kepler, false)                                                                       \
    X(PISTON, piston, true)                                                                        \
    X(BIAXIAL, biaxial, true)                                                                      \
    X(REPOSE, repose, true)                                                                        \
    X(SOUND, sound, false)

#define EXPERIMENT_CONSTANT(constant, ...) EXPERIMENT_##constant,
typedef enum { NO_EXPERIMENT, EXPERIMENTS(EXPERIMENT_CONSTANT) } experiment_kind;

#endif
