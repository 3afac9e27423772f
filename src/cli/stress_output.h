/* What a stress test found: as text, JSON, CSV and a page of charts. */
#ifndef CLI_STRESS_OUTPUT_H
#define CLI_STRESS_OUTPUT_H

#include "options.h"
#include "record/capacity.h"

bool present_stress(const options *o, const stress_result *result, jo_profile machine, fault *why);

#endif
