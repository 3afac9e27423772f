/* Each experiment: its constant, and its word in a scene file. What it measures is
 * <word>_experiment, in record/experiments. */
#ifndef SCENE_EXPERIMENT_LIST_H
#define SCENE_EXPERIMENT_LIST_H

#define EXPERIMENTS(X)                                                                             \
    X(GAS, gas)                                                                                    \
    X(COOLING, cooling)                                                                            \
    X(PI, pi)                                                                                      \
    X(CRADLE, cradle)                                                                              \
    X(GALTON, galton)                                                                              \
    X(HOPPER, hopper)                                                                              \
    X(PENDULUM, pendulum)

#define EXPERIMENT_CONSTANT(constant, word) EXPERIMENT_##constant,
typedef enum { NO_EXPERIMENT, EXPERIMENTS(EXPERIMENT_CONSTANT) } experiment_kind;

#endif
