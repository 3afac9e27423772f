# The program: every layer above the library.
program_deps = [jostle_dep, program_libraries]
program_headers = include_directories('.')

font = custom_target(
  input: '../fonts/B612-Regular.otf',
  output: 'font.c',
  command: [executable('embed', '../fonts/embed.c', native: true), '@INPUT@', '@OUTPUT@'],
)

layers = static_library(
  'layers',
  files(
    'scene/apparatus.c', 'scene/benchmarks.c', 'scene/builder.c', 'scene/cells.c',
    'scene/edit.c', 'scene/encodings.c', 'scene/fields.c', 'scene/files.c', 'scene/fill.c',
    'scene/json_scan.c', 'scene/load.c', 'scene/playground.c', 'scene/read_scene.c',
    'scene/read_table.c', 'scene/scene.c', 'scene/schema.c', 'scene/support.c',
    'scene/table_header.c', 'scene/write_scene.c',
    'record/capacity.c', 'record/chart.c', 'record/experiments.c', 'record/observer.c',
    'record/recorder.c', 'record/report.c', 'record/rows.c', 'record/simulation.c',
    'view/camera.c', 'view/canvas.c', 'view/display.c', 'view/overlays.c', 'view/picture.c',
    'view/png.c', 'view/poses.c', 'view/text.c', 'view/widgets.c',
    'app/app.c', 'app/autosave.c', 'app/bars.c', 'app/cards.c', 'app/commands.c',
    'app/dialogs.c', 'app/documents.c', 'app/futures.c', 'app/gallery.c', 'app/handling.c',
    'app/help.c', 'app/history.c', 'app/input.c', 'app/inspector.c', 'app/layout.c',
    'app/listing.c', 'app/panels.c', 'app/playback.c', 'app/probe.c', 'app/ramp.c',
    'app/recording.c', 'app/selection.c', 'app/spawning.c', 'app/toolbar.c', 'app/tools.c',
    'app/window.c',
    'cli/options.c', 'cli/run.c', 'cli/stress.c', 'cli/stress_output.c', 'cli/summary.c',
    'cli/terminal.c',
  ),
  font,
  c_args: physics_args,
  dependencies: program_deps,
)
layers_dep = declare_dependency(
  link_with: layers,
  dependencies: program_deps,
  include_directories: program_headers,
)
