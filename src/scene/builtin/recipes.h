/* Each built-in scene: its name, topic, title and summary, its usual count or 0, and whether that
 * is its number of bodies and may be any. Its recipe is build_<name>(), in one of the files beside
 * this. */
#ifndef SCENE_BUILTIN_RECIPES_H
#define SCENE_BUILTIN_RECIPES_H

#include "builder.h"

// clang-format off
#define BUILTINS(X) \
    X(welcome, PLAY, "Welcome", "A little of everything", 0, false) \
    X(empty, PLAY, "An empty room", "A room to fill", 0, false) \
    X(dominoes, PLAY, "Dominoes", "A toppling row, and a tower at its end", 0, false) \
    X(bridge, PLAY, "A bridge", "Crates on a hinged bridge that can break", 0, false) \
    X(car, PLAY, "A car", "Drive it with the arrow keys", 0, false) \
    X(drum, PLAY, "A drum", "Grains tumbling in a turning drum", 900, false) \
    X(marbles, PLAY, "A marble run", "A marble run, with a light gate and a belt", 0, false) \
    X(clockwork, PLAY, "Clockwork", "Gears, a crank, a piston and pulleys", 0, false) \
    X(dolls, PLAY, "Rag dolls", "Rag dolls tumble down a stair", 0, false) \
    X(incline, FORCES, "On a slope", "A block slides down a slope", 0, false) \
    X(carts, FORCES, "A collision", "Two carts collide, and keep their momentum", 0, false) \
    X(projectile, FORCES, "A throw", "A throw, with air and without", 0, false) \
    X(atwood, FORCES, "Atwood's machine", "Atwood's machine", 0, false) \
    X(lever, FORCES, "The lever", "Two weights balance by their moments", 0, false) \
    X(floating, FORCES, "Float or sink", "Wood and ice float, and steel sinks, by Archimedes' law", 0, false) \
    X(rocket, FORCES, "A rocket", "Thrust against weight; fly it with the arrow keys", 0, false) \
    X(cradle, FORCES, "Newton's cradle", "Newton's cradle", 5, false) \
    X(pi, FORCES, "Counting out pi", "Two blocks whose collisions count out pi (its count: digits)", 3, false) \
    X(spring, SWINGS, "A spring", "A mass on a spring", 0, false) \
    X(pendulum, SWINGS, "A pendulum", "Its period, beside the exact one", 0, false) \
    X(resonance, SWINGS, "Resonance", "Three springs are shaken, and one is in tune", 0, false) \
    X(waves, SWINGS, "Waves on a string", "A pulse runs along a string", 0, false) \
    X(kepler, SWINGS, "Kepler's laws", "Two planets keep Kepler's laws", 0, false) \
    X(gas, HEAT, "A gas", "Elastic discs: Maxwell's speeds and Enskog's collision rate", 20000, true) \
    X(piston, HEAT, "Gas under a piston", "A gas is compressed, and warms", 400, false) \
    X(cooling, HEAT, "A cooling gas", "Inelastic discs lose heat by Haff's law", 4000, true) \
    X(galton, HEAT, "Galton's board", "Galton's board, and the binomial law", 500, false) \
    X(jam, GRAINS, "Jamming", "Discs are compressed until they jam", 3000, false) \
    X(shear, GRAINS, "Shear flow", "The friction of grains sheared between rough walls", 1200, false) \
    X(biaxial, GRAINS, "A biaxial test", "Grains are squeezed one way, under a set pressure the other", 1500, false) \
    X(repose, GRAINS, "Angle of repose", "A column of grains slumps to a heap", 1500, false) \
    X(sound, GRAINS, "Speed of sound", "A pulse runs through a row of elastic grains", 200, false) \
    X(silo, GRAINS, "A silo", "Janssen's law: walls bear the weight of deep grains", 2400, false) \
    X(shaker, GRAINS, "Brazil nuts", "A large intruder rises through shaken grains", 500, false) \
    X(hopper, GRAINS, "A hopper", "The flow rate of grains through an opening", 2000, false) \
    X(pile, CROWDS, "A pile of discs", "Discs settle into a deep bed", 20000, true) \
    X(mixed, CROWDS, "Mixed shapes", "Discs, AABBs and tumbling boxes settle together", 10000, true) \
    X(stir, CROWDS, "A stirred bed", "Paddles keep a mixed bed moving", 10000, true) \
    X(pyramid, CROWDS, "A pyramid", "Boxes that should stay as they were stacked", 5050, true) \
    X(sizes, CROWDS, "Boulders on gravel", "Boulders fall on gravel", 20000, true) \
    X(polygons, CROWDS, "Polygons", "A pile of convex polygons", 10000, true) \
    X(net, CROWDS, "A net", "A hanging net of hinged discs", 10000, true)
// clang-format on

#define DECLARE_RECIPE(name, ...) void build_##name(builder *b);
BUILTINS(DECLARE_RECIPE)

#endif
