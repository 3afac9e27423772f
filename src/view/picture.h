/* A scene as a picture: bodies, joints, fixtures and overlays. */
#ifndef VIEW_PICTURE_H
#define VIEW_PICTURE_H

#include "camera.h"

enum { BACKDROP = 0x14181F };

typedef enum { BY_BODY, BY_SPEED, BY_PRESSURE, BY_CONTACTS, BY_SLEEP, COLORINGS } coloring;

extern const uint32_t body_palette[8];

typedef struct {
    uint32_t id;
    float angle;
    jo_point places[2]; /* a body's position, or a joint's anchors */
} pose;

typedef struct {
    coloring coloring;
    bool quadtree, contacts, forces, grid;
    double scale; /* of lines and marks */

    /* What the last picture's colours meant, for the legend. */
    double color_top, force_top;
    LIST(float) loads; /* by id; kept only to save allocating */

    /* Slow motion shows the scene this share of the way back to its remembered poses. */
    double lag;
    LIST(pose) bodies_before, anchors_before;
} picture_style;

void style_free(picture_style *style);

/* ---- poses.c ---- */

/* Before a step. NULL forgets them. */
void remember_poses(picture_style *style, const jo_world *world);
void lag_body(const picture_style *style, jo_body id, jo_point *position, float *angle);
void lag_joint(const picture_style *style, jo_joint_state *joint);

/* ---- picture.c ---- */

void draw_scene(canvas *c, const camera *cam, scene *s, picture_style *style);
/* A definition where it would be. */
void draw_shape(canvas *c, const camera *cam, const jo_body_def *def, paint p);
void draw_joint(canvas *c, const camera *cam, const jo_joint_state *joint, double scale,
                uint32_t color);
/* All that opening_view() shows, on a canvas of this size. */
bool draw_whole_scene(canvas *c, int width, int height, scene *s, fault *why);

/* Viridis, without its darkest part. `share` is from 0 to 1. */
uint32_t scale_color(double share);
uint32_t force_color(double share);
uint32_t own_color(uint32_t tag, jo_body id, jo_body_type type);

/* ---- overlays.c ---- */

void draw_grid(canvas *c, const camera *cam);
void draw_overlays(canvas *c, const camera *cam, scene *s, picture_style *style);

#endif
