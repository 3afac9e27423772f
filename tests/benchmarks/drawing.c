/* A whole settled `pile` on the screen: Jostle's way, and as one batch of textured quads. Both are
 * tried with each of SDL's renderers. It needs a display. */
#include "base/clock.h"
#include "measure.h"
#include "platform/display.h"
#include "scene/palette.h"
#include "scene/survey.h"
#include "view/picture.h"

#define SDL_MAIN_HANDLED
#include <SDL.h>

enum { WIDTH = 1280, HEIGHT = 720, FRAMES = 100, SPRITE = 32 };

typedef struct {
    scene scene;
    camera camera;
    canvas canvas;
    display display;
    SDL_Texture *sprite;
    LIST(SDL_Vertex) vertices;
} stage;

static void require_of_sdl(bool worked) { require(worked || fail(&why, "%s", SDL_GetError())); }

static void draw_on_canvas(stage *s) {
    forget_pixels(&s->display.repainter);
    begin_frame(&s->display, &s->canvas);
    draw_things(&s->canvas, &s->camera, &s->scene, &(picture_style){.scale = 1});
    canvas_finish(&s->canvas);
    end_frame(&s->display, &s->canvas);
}

static void draw_as_quads(stage *s) {
    static const SDL_FPoint corners[] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    s->vertices.count = 0;
    for (body_walk walk = {s->scene.world}; next_body(&walk);) {
        if (walk.body->type != JO_DYNAMIC) continue;
        rect r = rect_on_screen(&s->camera, area_of_body(walk.body));
        uint32_t rgb = own_color(0, walk.body->id, JO_DYNAMIC);
        for (const SDL_FPoint *c = corners; c < corners + COUNT(corners); c++) {
            SDL_Vertex vertex = {{(float)(r.x + c->x * r.width), (float)(r.y + c->y * r.height)},
                                 {(Uint8)(rgb >> 16), (Uint8)(rgb >> 8), (Uint8)rgb, 255},
                                 *c};
            require(LIST_ADD(s->vertices, vertex) || fail_for_memory(&why));
        }
    }
    SDL_RenderClear(s->display.renderer);
    require_of_sdl(!SDL_RenderGeometry(s->display.renderer, s->sprite, s->vertices.items,
                                       (int)s->vertices.count, NULL, 0));
}

static SDL_Texture *disc_sprite(SDL_Renderer *renderer) {
    uint32_t pixels[SPRITE][SPRITE];
    for (int y = 0; y < SPRITE; y++) {
        for (int x = 0; x < SPRITE; x++) {
            double depth = SPRITE / 2.0 - hypot(x - (SPRITE - 1) / 2.0, y - (SPRITE - 1) / 2.0);
            pixels[y][x] = (uint32_t)(255 * limit(depth, 0, 1)) << 24 | 0xFFFFFF;
        }
    }
    SDL_Texture *sprite = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_ARGB8888,
                                            SDL_TEXTUREACCESS_STATIC, SPRITE, SPRITE);
    SDL_UpdateTexture(sprite, NULL, pixels, sizeof *pixels);
    SDL_SetTextureBlendMode(sprite, SDL_BLENDMODE_BLEND);
    return sprite;
}

static double frame_ms(stage *s, void (*draw)(stage *s)) {
    double began = clock_seconds();
    for (int i = 0; i < FRAMES; i++) {
        SDL_PumpEvents();
        draw(s);
        SDL_RenderPresent(s->display.renderer);
    }
    return 1000 * (clock_seconds() - began) / FRAMES;
}

static void compare(stage *s, const char *driver) {
    SDL_SetHint(SDL_HINT_RENDER_DRIVER, driver);
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    require_of_sdl(!SDL_Init(SDL_INIT_VIDEO));
    SDL_Window *window = SDL_CreateWindow("Jostle", 0, 0, WIDTH, HEIGHT, 0);
    SDL_RendererInfo info;
    s->display = (display){window, SDL_CreateRenderer(window, -1, 0)};
    require_of_sdl(!SDL_GetRendererInfo(s->display.renderer, &info));
    require_of_sdl(display_resize(&s->display, WIDTH, HEIGHT));
    s->sprite = disc_sprite(s->display.renderer);
    double ours = INFINITY, quads = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        ours = fmin(ours, frame_ms(s, draw_on_canvas));
        quads = fmin(quads, frame_ms(s, draw_as_quads));
    }
    printf("| %s | %.2f | %.2f | %.1fx |\n", info.name, ours, quads, quads / ours);
    repainter_free(&s->display.repainter);
    SDL_DestroyRenderer(s->display.renderer);
    SDL_DestroyWindow(window);
    SDL_Quit();
}

int main(void) {
    stage s = {benchmark_scene("pile", 0, 0, JO_SIMD_AUTO), {{0, 0, WIDTH, HEIGHT}}};
    time_steps(&s.scene, STEPS);
    camera_frame(&s.camera, whole_scene(&s.scene));
    require(canvas_resize(&s.canvas, WIDTH, HEIGHT) || fail_for_memory(&why));
    puts("| Renderer | Jostle's frame (ms) | Quads (ms) | Ratio |\n|---|---|---|---|");
    compare(&s, "software");
    compare(&s, "opengl");
    free(s.vertices.items);
    canvas_free(&s.canvas);
    scene_destroy(&s.scene);
    return 0;
}
