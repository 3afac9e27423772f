program_headers = include_directories('.')
subdir('platform')

# Files, built-in scenes and records, for every front end. It needs no SDL.
scene_deps = [jostle_dep, scene_libraries, encoding_libraries]
scene_dep = declare_dependency(
  link_with: static_library(
    'jostle-scene',
    files(
    'base/arithmetic.c', 'base/fault.c', 'base/files.c', 'base/keep.c', 'base/list.c', 'base/phrase.c',
    'base/random.c', 'base/saving.c', 'base/suggestion.c', 'base/text.c', 'record/capacity.c', 'record/chart.c',
    'record/columns.c', 'record/disturbance.c', 'record/energy.c', 'record/experiments.c', 'record/free_body.c',
    'record/live_charts.c', 'record/observer.c', 'record/observer_text.c', 'record/recorder.c',
    'record/region_charts.c', 'record/report.c', 'record/rows.c', 'record/simulation.c', 'record/theories/classics.c',
    'record/theories/cycles.c', 'record/theories/granular.c', 'record/theories/lessons.c',
    'record/theories/theories.c', 'record/timing.c', 'record/trace_frames.c', 'record/trust.c',
    'scene/builtin/apparatus.c', 'scene/builtin/benchmarks.c', 'scene/builtin/builder.c', 'scene/builtin/catalog.c',
    'scene/builtin/cycles.c', 'scene/builtin/fill.c', 'scene/builtin/granular.c', 'scene/builtin/lessons.c',
    'scene/builtin/machines.c', 'scene/builtin/playground.c', 'scene/edit.c', 'scene/fills.c', 'scene/fixtures.c',
    'scene/format/fields.c', 'scene/format/join_history.c', 'scene/format/json_scan.c', 'scene/format/read_scene.c',
    'scene/format/schema.c', 'scene/format/write_fields.c', 'scene/format/write_scene.c', 'scene/keys.c',
    'scene/link.c', 'scene/load.c', 'scene/materials.c', 'scene/overrides.c', 'scene/palette.c', 'scene/scene.c',
    'scene/shapes.c', 'scene/stages.c', 'scene/survey.c', 'scene/table/cells.c', 'scene/table/grains.c',
    'scene/table/lammps.c', 'scene/table/lammps_data.c', 'scene/table/lammps_dump.c', 'scene/table/particles.c',
    'scene/table/read_table.c', 'scene/table/table_header.c', 'scene/table/xyz.c', 'scene/timescale.c',
    ),
    platform_encoding,
    c_args: physics_args,
    dependencies: scene_deps,
    gnu_symbol_visibility: 'hidden',
  ),
  dependencies: scene_deps,
  include_directories: program_headers,
)

# The program.
# SDL.h would bring in every intrinsic of the processor, which doubles the time to compile a file.
no_intrinsics = declare_dependency(compile_args: ['-DSDL_DISABLE_IMMINTRIN_H', '-DSDL_DISABLE_ARM_NEON_H'])
program_deps = [scene_dep, program_libraries, platform_libraries, no_intrinsics]

font = custom_target(
  input: '../fonts/Inter-Regular.otf',
  output: 'font.c',
  command: [executable('embed', '../fonts/embed.c', native: true), '@INPUT@', '@OUTPUT@'],
)

layers = static_library(
  'layers',
  files(
    'app/app.c', 'app/clipboard.c', 'app/commands.c', 'app/documents.c', 'app/driving.c', 'app/input.c',
    'app/lasting.c', 'app/notice.c', 'app/panels/bars.c', 'app/panels/body_fields.c', 'app/panels/cards.c',
    'app/panels/curves.c', 'app/panels/dialogs.c', 'app/panels/file_panel.c', 'app/panels/fixture_fields.c',
    'app/panels/gallery.c', 'app/panels/help.c', 'app/panels/inspector.c', 'app/panels/joint_fields.c',
    'app/panels/layout.c', 'app/panels/panels.c', 'app/panels/plot.c', 'app/panels/thruster_fields.c',
    'app/panels/toolbar.c', 'app/panels/watching.c', 'app/panels/world_panel.c', 'app/shortcuts.c', 'app/stage.c',
    'app/storage/autosave.c', 'app/storage/dialog.c', 'app/storage/listing.c', 'app/storage/names.c',
    'app/timeline/filming.c', 'app/timeline/futures.c', 'app/timeline/history.c', 'app/timeline/past.c',
    'app/timeline/past_table.c', 'app/timeline/playback.c', 'app/timeline/probe.c', 'app/timeline/recording.c',
    'app/timeline/saved.c', 'app/tools/carving.c', 'app/tools/copying.c', 'app/tools/handling.c',
    'app/tools/joining.c', 'app/tools/marking.c', 'app/tools/movement.c', 'app/tools/moving.c', 'app/tools/orbits.c', 'app/tools/ramp.c',
    'app/tools/reshaping.c', 'app/tools/rigging.c', 'app/tools/select_tool.c', 'app/tools/selection.c',
    'app/tools/spawning.c', 'app/tools/strokes.c', 'app/tools/toolbox.c', 'app/tools/tools.c', 'app/transport.c',
    'app/window.c', 'cli/options.c', 'cli/results.c', 'cli/run.c', 'cli/step_check.c', 'cli/stress.c',
    'cli/stress_output.c', 'cli/summary.c', 'cli/sweep.c', 'cli/sweep_output.c', 'cli/sweep_table.c',
    'cli/terminal.c', 'view/arrows.c', 'view/camera.c', 'view/canvas.c', 'view/fields.c', 'view/figures.c',
    'view/film.c', 'view/marks.c', 'view/measures.c', 'view/overlays.c', 'view/picture.c', 'view/png_file.c',
    'view/poses.c', 'view/repaint.c', 'view/strokes.c', 'view/surfaces.c', 'view/system_text.c', 'view/tags.c', 'view/trails.c',
    'view/text.c', 'view/theme.c', 'view/widgets.c',
  ),
  font,
  platform_sources,
  c_args: physics_args,
  dependencies: program_deps,
)
layers_dep = declare_dependency(link_with: layers, dependencies: program_deps)
