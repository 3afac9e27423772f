#include "palette.h"

#include "base/colors.h"
#include "base/numbers.h"

#include <math.h>

const uint32_t body_palette[8] = {0x5AB4E5, 0xF2B35B, 0x5FCBA2, 0xEE7F72,
                                  0xB497E7, 0xF1DC75, 0xE993BE, 0x7C94F0};

static uint32_t along(const uint32_t *stops, size_t count, double share) {
    double place = (share > 0 ? fmin(share, 0.9999) : 0) * (double)(count - 1);
    return mix(stops[(size_t)place], stops[(size_t)place + 1],
               (uint32_t)(256 * (place - floor(place))));
}

uint32_t scale_color(double share) {
    static const uint32_t stops[] = {0x414487, 0x2A788E, 0x22A884, 0x7AD151, 0xFDE725};
    return along(stops, COUNT(stops), share);
}

uint32_t force_color(double share) {
    static const uint32_t stops[] = {0x9A4A6E, 0xE8743B, 0xFBC34A, 0xFFFBD9};
    return along(stops, COUNT(stops), share);
}

uint32_t own_color(uint32_t tag, jo_body id, jo_body_type type) {
    if (tag >= OWN_COLOR) return tag & 0xFFFFFF;
    return type == JO_STATIC      ? 0x4A556B
           : type == JO_KINEMATIC ? 0x93A0B8
                                  : body_palette[id * 2654435769U >> 29];
}
