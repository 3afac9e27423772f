/* Each built-in scene: its name, its summary, its usual count or 0, and whether that is its number
 * of bodies and may be any. Its recipe is build_<name>(), in one of the files beside this. */
#ifndef SCENE_BUILTIN_RECIPES_H
#define SCENE_BUILTIN_RECIPES_H

#include "builder.h"

#define BUILTINS(X)                                                                                \
    X(welcome, "A little of everything", 0, false)                                                 \
    X(empty, "A room to fill", 0, false)                                                           \
    X(dominoes, "A toppling row, and a tower at its end", 0, false)                                \
    X(bridge, "Crates on a hinged bridge that can break", 0, false)                                \
    X(car, "Drive it with the arrow keys", 0, false)                                               \
    X(drum, "Grains tumbling in a turning drum", 900, false)                                       \
    X(marbles, "A marble run, with a light gate and a belt", 0, false)                             \
    X(clockwork, "Gears, a crank, a piston and pulleys", 0, false)                                 \
    X(dolls, "Rag dolls tumble down a stair", 0, false)                                            \
    X(incline, "A block slides down a slope", 0, false)                                            \
    X(carts, "Two carts collide, and keep their momentum", 0, false)                               \
    X(projectile, "A throw, with air and without", 0, false)                                       \
    X(atwood, "Atwood's machine", 0, false)                                                        \
    X(spring, "A mass on a spring", 0, false)                                                      \
    X(pendulum, "Its period, beside the exact one", 0, false)                                      \
    X(cradle, "Newton's cradle", 5, false)                                                         \
    X(pi, "Two blocks whose collisions count out pi (its count: digits)", 3, false)                \
    X(galton, "Galton's board, and the binomial law", 500, false)                                  \
    X(jam, "Discs are compressed until they jam", 3000, false)                                     \
    X(shear, "The friction of grains sheared between rough walls", 1200, false)                    \
    X(silo, "Janssen's law: walls bear the weight of deep grains", 2400, false)                    \
    X(shaker, "A large intruder rises through shaken grains", 500, false)                          \
    X(hopper, "The flow rate of grains through an opening", 2000, false)                           \
    X(gas, "Elastic discs: Maxwell's speeds and Enskog's collision rate", 20000, true)             \
    X(cooling, "Inelastic discs lose heat by Haff's law", 4000, true)                              \
    X(pile, "Discs settle into a deep bed", 20000, true)                                           \
    X(mixed, "Discs, AABBs and tumbling boxes settle together", 10000, true)                       \
    X(stir, "Paddles keep a mixed bed moving", 10000, true)                                        \
    X(pyramid, "Boxes that should stay as they were stacked", 5050, true)                          \
    X(sizes, "Boulders fall on gravel", 20000, true)                                               \
    X(polygons, "A pile of convex polygons", 10000, true)                                          \
    X(net, "A hanging net of hinged discs", 10000, true)

#define DECLARE_RECIPE(name, ...) void build_##name(builder *b);
BUILTINS(DECLARE_RECIPE)

#endif
