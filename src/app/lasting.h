/* The window keeps shapes and texts for as long as it runs, since edits outlive their scenes in the
 * clipboard and the tools. */
#ifndef APP_LASTING_H
#define APP_LASTING_H

#include "base/keep.h"

keeper *lasting(void);

#endif
