project(
  'jostle',
  'c',
  version: '1.3.0',
  license: 'MIT',
  meson_version: '>=0.61',
  default_options: ['c_std=c17', 'buildtype=release', 'warning_level=2'],
)

cc = meson.get_compiler('c')
add_project_arguments(
  '-D_GNU_SOURCE',
  cc.get_supported_arguments(
    '-Wshadow', '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wconversion', '-Wformat=2',
    '-Wvla', '-Wundef', '-Wno-format-nonliteral', '-Wno-format-truncation',
    '-Wno-missing-field-initializers',
  ),
  language: 'c',
)

if host_machine.system() == 'windows'
  # MinGW's isfinite() and isnan() set this off.
  add_project_arguments(cc.get_supported_arguments('-Wno-float-conversion'), language: 'c')
endif

public_headers = include_directories('include')
subdir('src/physics')

wanted = get_option('sandbox').disable_auto_if(meson.is_subproject())
for_scenes = get_option('python').enabled() ? get_option('python') : wanted
scene_libraries = [
  dependency('glib-2.0', version: '>=2.66', required: for_scenes, include_type: 'system', disabler: true),
  dependency('zlib', required: for_scenes, include_type: 'system', disabler: true),
  dependency('jansson', required: for_scenes, disabler: true),
]
program_libraries = [
  dependency('sdl2', version: '>=2.0.22', required: wanted, include_type: 'system', disabler: true),
  dependency('SDL2_ttf', version: '>=2.0.18', required: wanted, include_type: 'system', disabler: true),
  dependency('libpng', required: wanted, include_type: 'system', disabler: true),
  cc.find_library('gif', required: wanted, disabler: true),
]
subdir('src')
program = executable(
  'jostle',
  program_sources,
  link_args: program_link_args,
  dependencies: layers_dep,
  install: not meson.is_subproject(),
)
subdir('data')
subdir('python')
subdir('tests')
