/* The charts of a run, as the window and the report show them. */
#ifndef RECORD_LIVE_CHARTS_H
#define RECORD_LIVE_CHARTS_H

#include "observer.h"

typedef enum {
    CHART_EXPERIMENT,
    CHART_CONTACTS,
    CHART_RATE,
    CHART_ENERGY,
    CHART_FORCES,
    CHART_LIFETIMES,
    CHART_SPEEDS,
    CHART_COORDINATION,
    CHART_ROSE,
    CHART_KINDS
} chart_kind;

/* False if the scene has no such chart. */
bool observed_chart(const observer *o, scene *s, chart_kind kind, chart *c);

#endif
