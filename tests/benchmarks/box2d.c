/* Box2D 3.1 or later as the peer. Before 3.2 it has no threads of its own. */
#include "base/clock.h"
#include "peer.h"
#include "scene/survey.h"

#include <box2d/box2d.h>
#include <stdlib.h>

static b2Vec2 vector_of(jo_vec2 v) { return (b2Vec2){v.x, v.y}; }
static b2Vec2 place_of(jo_point p) { return (b2Vec2){(float)p.x, (float)p.y}; }

static void copy_part(b2BodyId body, const b2ShapeDef *def, jo_part from) {
    b2Transform place = {vector_of(from.position), {cosf(from.angle), sinf(from.angle)}};
    b2Vec2 end = b2RotateVector(place.q, (b2Vec2){from.length / 2, 0}), corners[JO_MAX_VERTICES];
    if (from.shape == JO_CIRCLE) {
        b2CreateCircleShape(body, def, &(b2Circle){place.p, from.radius});
    } else if (from.shape == JO_CAPSULE) {
        b2CreateCapsuleShape(body, def,
                             &(b2Capsule){b2Sub(place.p, end), b2Add(place.p, end), from.radius});
    } else {
        for (int i = 0; i < from.point_count; i++) corners[i] = vector_of(from.points[i]);
        b2Hull hull = b2ComputeHull(corners, from.point_count);
        b2Polygon polygon = from.shape == JO_BOX ? b2MakeBox(from.size.x / 2, from.size.y / 2)
                                                 : b2MakePolygon(&hull, 0);
        polygon = b2TransformPolygon(place, &polygon);
        b2CreatePolygonShape(body, def, &polygon);
    }
}

static void copy_shape(b2BodyId body, const jo_body_def *from) {
    b2ShapeDef def = b2DefaultShapeDef();
    def.density = from->density;
    def.filter.groupIndex = -(int)from->group;
    def.material.friction = from->friction;
    def.material.restitution = from->restitution;
    for (int i = 0; i < jo_part_count(from); i++) copy_part(body, &def, jo_part_of(from, i));
}

static b2BodyId copy_body(b2WorldId world, const jo_body_def *from) {
    static const b2BodyType types[] = {b2_dynamicBody, b2_kinematicBody, b2_staticBody};
    b2BodyDef def = b2DefaultBodyDef();
    def.type = types[from->type];
    def.position = place_of(from->position);
    def.rotation = (b2Rot){cosf(from->angle), sinf(from->angle)};
    def.linearVelocity = vector_of(from->velocity);
    def.angularVelocity = from->angular_velocity;
#if BOX2D_VERSION >= 32
    def.motionLocks.angularZ = from->fixed_rotation;
#else
    def.fixedRotation = from->fixed_rotation;
#endif
    b2BodyId body = b2CreateBody(world, &def);
    copy_shape(body, from);
    return body;
}

static void copy_hinge(b2WorldId world, const jo_joint_def *from, b2BodyId a, b2BodyId b) {
    b2RevoluteJointDef def = b2DefaultRevoluteJointDef();
#if BOX2D_VERSION >= 32
    def.base.bodyIdA = a;
    def.base.bodyIdB = b;
    def.base.localFrameA.p = place_of(from->local_anchor_a);
    def.base.localFrameB.p = place_of(from->local_anchor_b);
#else
    def.bodyIdA = a;
    def.bodyIdB = b;
    def.localAnchorA = place_of(from->local_anchor_a);
    def.localAnchorB = place_of(from->local_anchor_b);
#endif
    def.enableLimit = from->limited;
    def.lowerAngle = from->lower_angle, def.upperAngle = from->upper_angle;
    def.enableMotor = from->motor_torque > 0;
    def.motorSpeed = from->motor_speed, def.maxMotorTorque = from->motor_torque;
    b2CreateRevoluteJoint(world, &def);
}

static b2WorldId copy_settings(jo_settings from, int threads) {
    b2WorldDef def = b2DefaultWorldDef();
    def.gravity = vector_of(from.gravity);
    def.enableSleep = from.sleep;
    def.workerCount = threads;
    if (from.restitution_threshold >= 0) def.restitutionThreshold = from.restitution_threshold;
    return b2CreateWorld(&def);
}

bool run_peer(jo_world *world, int threads, int steps, lap *result) {
    if (BOX2D_VERSION < 32 && threads > 1) return false;
    b2WorldId peer = copy_settings(jo_world_settings(world), threads);
    jo_body count = jo_world_counters(world).next_body;
    b2BodyId *bodies = calloc(count + 1, sizeof *bodies);
    if (!bodies) abort();
    jo_body_def def;
    for (jo_body id = 0; id < count && !jo_world_get(world, id, &def); id++)
        bodies[id] = copy_body(peer, &def);
    b2BodyDef ground = b2DefaultBodyDef();
    bodies[count] = b2CreateBody(peer, &ground);
    for (joint_walk walk = {world}; next_joint(&walk);) {
        const jo_joint_def *hinge = &walk.joint.def;
        copy_hinge(peer, hinge, bodies[hinge->body_a < count ? hinge->body_a : count],
                   bodies[hinge->body_b < count ? hinge->body_b : count]);
    }

    double began = clock_seconds();
    for (int i = 0; i < steps; i++) b2World_Step(peer, (float)JO_STEP_SECONDS, 4);
    *result = (lap){1000 * (clock_seconds() - began) / steps,
                    (size_t)b2World_GetCounters(peer).byteCount};

    for (jo_body id = 0; id < count && !jo_world_get(world, id, &def); id++) {
        b2Vec2 at = b2Body_GetPosition(bodies[id]);
        b2Rot turn = b2Body_GetRotation(bodies[id]);
        def.position = (jo_point){at.x, at.y};
        def.angle = atan2f(turn.s, turn.c);
        require(succeeded(world, jo_world_set(world, id, &def), &why));
    }
    b2DestroyWorld(peer);
    free(bodies);
    return true;
}

double time_peer_rays(jo_world *world, const ray *rays, int count) {
    b2WorldId peer = copy_settings(jo_world_settings(world), 1);
    jo_body_def def;
    for (jo_body id = 0; !jo_world_get(world, id, &def); id++) copy_body(peer, &def);
    b2World_Step(peer, (float)JO_STEP_SECONDS, 4);
    double began = clock_seconds();
    for (const ray *r = rays; r < rays + count; r++)
        b2World_CastRayClosest(peer, place_of(r->from), b2Sub(place_of(r->to), place_of(r->from)),
                               b2DefaultQueryFilter());
    double seconds = clock_seconds() - began;
    b2DestroyWorld(peer);
    return seconds;
}
