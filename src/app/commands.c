#include "commands.h"

#include "app/tools/reshaping.h"

#include "app/tools/copying.h"
#include "app/tools/moving.h"
#include "app/tools/selection.h"
#include "documents.h"
#include "transport.h"

const command commands[COMMAND_COUNT] = {
    [DO_PAUSE] = {"Pause", "Space", "Pause or play", SDLK_SPACE},
    [DO_FORWARD] = {"Step", ".", "One step forward", SDLK_PERIOD},
    [DO_BACK] = {"Back", ",", "One step back", SDLK_COMMA},
    [DO_REWIND] = {"Rewind", "Z", "Rewind to the edit before now", SDLK_z},
    [DO_RESTART] = {"Restart", "0", "Rewind to the start", SDLK_0},
    [DO_UNDO] = {"Undo", "Ctrl+Z", "Go back to before the last edit", SDLK_z, CTRL},
    [DO_REDO] = {"Redo", "Ctrl+Shift+Z", "Redo; also Ctrl+Y", SDLK_z, CTRL_SHIFT},
    [DO_CLEAR] = {"Clear", "Ctrl+K", "Remove all but the walls", SDLK_k, CTRL},
    [DO_SELECT_ALL] = {"Select all", "Ctrl+A", "Select all but the walls", SDLK_a, CTRL},
    [DO_CUT] = {"Cut", "Ctrl+X", "Cut the selection", SDLK_x, CTRL},
    [DO_COPY] = {"Copy", "Ctrl+C", "Copy the selection, with its joints", SDLK_c, CTRL},
    [DO_PASTE] = {"Paste", "Ctrl+V", "Paste, also from another window", SDLK_v, CTRL},
    [DO_DUPLICATE] = {"Duplicate", "Ctrl+D", "Duplicate the selection", SDLK_d, CTRL},
    [DO_DELETE] = {"Delete", "Delete", "Delete the selection", SDLK_DELETE},
    [DO_MIRROR] = {"Mirror", "Ctrl+M", "Mirror the selection, left for right", SDLK_m, CTRL},
    [DO_FLUSH] = {"Set flush", "Ctrl+F", "Lay a body on the surface below", SDLK_f, CTRL},
    [DO_GLUE] = {"Glue", "Ctrl+G", "Make one body of the selection", SDLK_g, CTRL},
    [DO_UNGLUE] = {"Unglue", "Ctrl+Shift+G", "Take glued bodies apart", SDLK_g, CTRL_SHIFT},
    [DO_FRAME] = {"Frame all", "Home", "Frame everything", SDLK_HOME},
    [DO_ZOOM_IN] = {"Zoom in", "+", "Zoom in", SDLK_EQUALS},
    [DO_ZOOM_OUT] = {"Zoom out", "-", "Zoom out", SDLK_MINUS},
    [DO_QUADTREE] = {"Search boxes", "Q", "Show the quadtree", SDLK_q},
    [DO_CONTACTS] = {"Contacts", "K", "Show the contacts", SDLK_k},
    [DO_FORCES] = {"Force chains", "F", "Show the force chains", SDLK_f},
    [DO_START_HERE] = {"Start from here", "Ctrl+T", "Make this moment time 0", SDLK_t, CTRL},
    [DO_GRAPHS] = {"Graphs", "G", "Show the graphs", SDLK_g},
    [DO_RECORD] = {"Record", "R", "Start or stop recording CSV", SDLK_r},
    [DO_EXPORT] = {"Export the run so far", "Ctrl+E", "Export the run so far as CSV", SDLK_e, CTRL},
    [DO_OPEN] = {"Scenes", "Ctrl+O", "Open a built-in scene or a file", SDLK_o, CTRL},
    [DO_SAVE] = {"Save", "Ctrl+S", "Save the scene", SDLK_s, CTRL},
    [DO_SAVE_AS] = {"Save as…", "Ctrl+Shift+S", "Save under a new name", SDLK_s, CTRL_SHIFT},
    [DO_SAVE_REPLAY] = {"Save a replay…", "Ctrl+R", "Save all you did as a replay", SDLK_r, CTRL},
    [DO_SHARE] = {"Share", "Ctrl+U", "Copy a link to the scene, in a browser", SDLK_u, CTRL},
    [DO_SCREENSHOT] = {"Screenshot", "F12", "Save a screenshot", SDLK_F12},
    [DO_HELP] = {"Help", "F1", "Show the controls", SDLK_F1},
    [DO_QUIT] = {"Quit", "Ctrl+Q", "Quit", SDLK_q, CTRL},
};

void carry_out(app *a, command_id id) {
    playback *p = &a->playback;
    switch (id) {
    case DO_PAUSE:
        p->paused ^= true;
        if (!p->paused && !a->notice.is_error && strstr(a->notice.text, "Press Space"))
            *a->notice.text = 0;
        break;
    case DO_FORWARD: step_forward(a); break;
    case DO_BACK: seek(a, (p->target < 0 ? steps_done(&a->sim->scene) : p->target) - 1); break;
    case DO_REWIND: rewind_to_edit(a); break;
    case DO_RESTART: seek(a, 0); break;
    case DO_UNDO: undo(a); break;
    case DO_REDO: redo(a); break;
    case DO_CLEAR:
        make_edit(&a->playback, (edit){.kind = EDIT_CLEAR});
        select_none(&a->tools);
        break;
    case DO_SELECT_ALL: select_all(&a->tools); break;
    case DO_CUT:
        if (copy_selection(&a->tools)) delete_selection(&a->tools);
        break;
    case DO_COPY: copy_selection(&a->tools); break;
    case DO_PASTE:
        if (!open_pasted_link(a)) paste(&a->tools);
        break;
    case DO_SHARE: share_scene(a); break;
    case DO_MIRROR: mirror_selection(&a->tools); break;
    case DO_FLUSH: set_flush(&a->tools); break;
    case DO_START_HERE: start_from_here(a, step_length(&a->sim->scene)); break;
    case DO_DUPLICATE: duplicate_selection(&a->tools); break;
    case DO_DELETE: delete_selection(&a->tools); break;
    case DO_GLUE: glue_selection(&a->tools); break;
    case DO_UNGLUE: unglue_selection(&a->tools); break;
    case DO_FRAME:
        frame_area(&a->stage, whole_scene(&a->sim->scene));
        a->sim->scene.view.height = 0;
        break;
    case DO_ZOOM_IN:
    case DO_ZOOM_OUT:
        zoom_about(&a->stage, center_of(a->stage.camera.viewport),
                   id == DO_ZOOM_IN ? 1.4 : 1 / 1.4);
        break;
    case DO_QUADTREE: a->stage.style.quadtree ^= true; break;
    case DO_CONTACTS: a->stage.style.contacts ^= true; break;
    case DO_FORCES: a->stage.style.forces ^= true; break;
    case DO_GRAPHS: a->stage.graphs ^= true; break;
    case DO_RECORD:
        settle(&a->playback);
        toggle_recording(&a->recording);
        break;
    case DO_EXPORT: export_run(a); break;
    case DO_OPEN: show_dialog(&a->dialog, DIALOG_GALLERY); break;
    case DO_SAVE: save_quickly(a); break;
    case DO_SAVE_AS: show_dialog(&a->dialog, DIALOG_SAVE); break;
    case DO_SAVE_REPLAY: show_dialog(&a->dialog, DIALOG_SAVE_REPLAY); break;
    case DO_SCREENSHOT:
        if (a->stage.panel == PANEL_FILE) show_panel(&a->stage, NO_PANEL);
        *a->notice.text = 0;
        a->wants_screenshot = true;
        break;
    case DO_HELP:
        show_dialog(&a->dialog, a->dialog.kind == DIALOG_HELP ? NO_DIALOG : DIALOG_HELP);
        break;
    default: a->quit = !site_address(); break;
    }
}

phrase command_tip(command_id id) {
    return say("%s  (%s)", commands[id].help, commands[id].shortcut);
}

void command_button(app *a, rect place, command_id id, button_look kind) {
    if (ui_button(&a->stage.ui, place, commands[id].label, kind, command_tip(id).text))
        carry_out(a, id);
}
