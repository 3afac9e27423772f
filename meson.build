project(
  'jostle',
  'c',
  version: '1.0.0',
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

public_headers = include_directories('include')
subdir('src/physics')
