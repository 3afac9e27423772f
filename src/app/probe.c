/* The past of one body or joint: its path, its plot and their export. */
#include "app.h"

#include <math.h>

enum { MOST_SAMPLES = 36000 }; /* ten minutes */
enum { X, Y, SPEED, KINETIC, POTENTIAL, BODY_VALUES };
enum { FORCE_X, FORCE_Y, FORCE, TORQUE, ANGLE };

typedef struct {
    const char *unit;
    int first, count;
} plot;

static const char *const value_names[2][BODY_VALUES] = {
    {"x", "y", "speed", "kinetic_energy", "potential_energy"},
    {"force_x", "force_y", "force", "torque", "angle"}};
static const char *const plot_names[2][3] = {{"Position", "Speed", "Energy"},
                                             {"Force", "Torque", "Angle"}};
static const plot plots[2][3] = {{{"m", X, 2}, {"m/s", SPEED, 1}, {"J", KINETIC, 2}},
                                 {{"N", FORCE, 1}, {"N·m", TORQUE, 1}, {"rad", ANGLE, 1}}};

void aim_probe(app *a, uint32_t id, bool is_joint) {
    probe *p = &a->probe;
    if (p->id == id && p->is_joint == is_joint) return;
    p->id = id;
    p->is_joint = is_joint;
    p->traced = false;
    p->samples.count = 0;
    sample_probe(a);
}

static bool measure(jo_world *world, const probe *p, probe_sample *sample) {
    jo_joint_state joint;
    jo_body_state body;
    int64_t step = jo_world_counters(world).step;
    if (p->is_joint) {
        if (jo_world_joint(world, p->id, &joint)) return false;
        *sample = (probe_sample){step,
                                 {joint.force.x, joint.force.y,
                                  hypotf(joint.force.x, joint.force.y), joint.torque, joint.angle}};
        return true;
    }
    if (jo_world_state(world, p->id, &body)) return false;
    jo_vec2 g = jo_world_settings(world).gravity;
    double speed = hypotf(body.velocity.x, body.velocity.y), spin = body.angular_velocity;
    *sample = (probe_sample){step,
                             {body.position.x, body.position.y, speed,
                              (body.mass * speed * speed + body.inertia * spin * spin) / 2,
                              -body.mass * (g.x * body.position.x + g.y * body.position.y)}};
    return true;
}

/* Going back in time forgets what came after. */
void sample_probe(app *a) {
    probe *p = &a->probe;
    probe_sample sample;
    while (p->samples.count &&
           p->samples.items[p->samples.count - 1].step >= steps_done(&a->sim->scene))
        p->samples.count--;
    if (p->id == JO_NONE || !measure(world_of(a), p, &sample)) return;
    if (p->samples.count == MOST_SAMPLES) {
        p->samples.count = MOST_SAMPLES - MOST_SAMPLES / 10;
        memmove(p->samples.items, p->samples.items + MOST_SAMPLES / 10,
                p->samples.count * sizeof sample);
    }
    (void)LIST_ADD(p->samples, sample);
}

void draw_probe_path(app *a) {
    const probe *p = &a->probe;
    jo_point last = {0, 0};
    if (!p->traced || p->id == JO_NONE) return;
    EACH (sample, p->samples) {
        jo_point at = to_screen(&a->camera, (jo_point){sample->values[X], sample->values[Y]});
        bool joined = sample > p->samples.items && sample[-1].step + 1 == sample->step;
        if (joined && hypot(at.x - last.x, at.y - last.y) < 2) continue;
        if (joined) draw_line(&a->screen, last, at, 1.5 * a->ui.scale, YELLOW);
        last = at;
    }
}

static bool write_samples(const probe *p, const char *path, fault *why) {
    safe_file file;
    if (!safe_open(&file, path, why)) return false;
    fputs("step,time", file.stream);
    for (int i = 0; i < BODY_VALUES; i++) fprintf(file.stream, ",%s", value_names[p->is_joint][i]);
    EACH (sample, p->samples) {
        fprintf(file.stream, "\n%lld,%.12g", (long long)sample->step,
                (double)sample->step * JO_STEP_SECONDS);
        for (int i = 0; i < BODY_VALUES; i++) fprintf(file.stream, ",%.10g", sample->values[i]);
    }
    fputc('\n', file.stream);
    return safe_commit(&file, why);
}

static void export_samples(app *a) {
    char path[PATH_SIZE];
    fault why;
    fresh_path(path, say("-%s%u.csv", a->probe.is_joint ? "joint" : "body", a->probe.id).text);
    if (write_samples(&a->probe, path, &why))
        notify_of_file(a, "Exported to", path);
    else
        complain(a, &why);
}

/* The last 16 seconds. */
static void draw_plot(app *a, rect place) {
    const probe *p = &a->probe;
    const plot *shown = &plots[p->is_joint][p->plot];
    chart c;
    chart_begin(&c, plot_names[p->is_joint][p->plot], "time, s", shown->unit);
    for (int value = shown->first; value < shown->first + shown->count; value++) {
        series *line = chart_add(
            &c,
            shown->count == 1 ? NULL
                              : (const char *[]){"x", "y", "", "kinetic", "potential"}[value],
            AS_LINE);
        size_t stride = p->samples.count > MAX_POINTS ? 2 : 1;
        for (size_t i = p->samples.count > stride * MAX_POINTS
                            ? (p->samples.count + 1) / 2 * 2 - stride * MAX_POINTS
                            : 0;
             i < p->samples.count; i += stride)
            series_add(line, (double)p->samples.items[i].step * JO_STEP_SECONDS,
                       p->samples.items[i].values[value]);
    }
    draw_chart(&a->screen, a->ui.small_font, &c, place);
}

void lay_out_probe(app *a, rect *room) {
    widgets *ui = &a->ui;
    ui_choice(ui, next_row(ui, room), plot_names[a->probe.is_joint], 3, &a->probe.plot,
              "What to plot, since this was selected");
    rect place = cut_top(ui, room, 150);
    if (ui->drawing) draw_plot(a, inset(place, 2 * ui->scale));
    if (ui_button(ui, next_row(ui, room), "Export the plot as CSV", BUTTON_PLAIN,
                  "Every step since this was selected, up to ten minutes"))
        export_samples(a);
}
