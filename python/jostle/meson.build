engine = python.extension_module(
  '_engine',
  '../arrays.c', '../engine.c', '../tables.c',
  c_args: physics_args,
  dependencies: [scene_dep, python.dependency(include_type: 'system')],
  gnu_symbol_visibility: 'hidden',
  install: true,
  subdir: 'jostle',
)
python.install_sources(modules, subdir: 'jostle')

# The build folder holds a whole package, for the tests.
foreach name : modules
  configure_file(input: name, output: name, copy: true)
endforeach
