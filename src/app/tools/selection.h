/* What is selected: some bodies, a joint or a fixture. */
#ifndef APP_TOOLS_SELECTION_H
#define APP_TOOLS_SELECTION_H

#include "toolbox.h"

/* Selects what is under the pointer, and shows the inspector. */
void inspect_at(toolbox *t, jo_point place);
void select_none(toolbox *t), select_all(toolbox *t);
/* The bodies whose ids are that or later. JO_NONE changes nothing. */
void select_from(toolbox *t, jo_body first);
void select_within(toolbox *t, area frame);
/* One that is selected keeps the others with it, unless it is toggled. */
void pick_body(toolbox *t, jo_body body, bool toggles);
/* Forgets what no longer exists. */
void prune_selection(toolbox *t);
void delete_selection(toolbox *t);

/* Also drops repeats. */
void sort_ids(id_list *ids);
jo_body *find_id(const id_list *ids, jo_body id);
area area_of_ids(const toolbox *t, const id_list *ids);

typedef struct {
    double mass;
    jo_point center;
} weighing;

weighing weigh_selection(const toolbox *t);

#endif
