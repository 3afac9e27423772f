/* Prints the state hash of a small heap, for builds to be compared by. */
#include <jostle/jostle.h>
#include <stdio.h>
#include <string.h>

int main(void) {
    jo_world *world = jo_world_create(NULL);
    jo_body_def def = jo_box_def(40, 1);
    def.type = JO_STATIC;
    if (!world || strcmp(jo_version(), JO_VERSION) != 0 || jo_world_add(world, &def, NULL))
        return 1;
    for (int i = 0; i < 40; i++) {
        def = i % 2 ? jo_box_def(0.75F, 0.5F) : jo_circle_def(0.5F);
        def.position = (jo_point){0.125 * (i % 7), 1.25 * (i + 1)};
        def.restitution = i % 3 ? 0 : 0.5F;
        if (jo_world_add(world, &def, NULL)) return 1;
    }
    for (int step = 0; step < 600; step++)
        if (jo_world_step(world)) return 1;
    printf("%llx\n", (unsigned long long)jo_world_hash(world));
    jo_world_destroy(world);
    return 0;
}
