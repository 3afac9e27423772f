/* The warning that an island can't be trusted. */
#ifndef RECORD_TRUST_H
#define RECORD_TRUST_H

#include "base/phrase.h"
#include "scene/scene.h"

typedef struct {
    phrase warning;     /* the first; empty while all is well */
    jo_body watched;    /* the first body of an island that was in doubt at the last look */
    int doubtful_looks; /* in a row */
} trust;

/* After each step. It looks only now and then. */
void check_trust(trust *t, scene *s);

#endif
