/* The search for the most bodies whose steps fit a budget. */
#ifndef CLI_STRESS_H
#define CLI_STRESS_H

#include "options.h"

bool stress(const options *o, fault *why);

#endif
