wanted = get_option('tests').disable_auto_if(meson.is_subproject())
cmocka = dependency('cmocka', required: wanted, disabler: true)
runner = declare_dependency(
  link_with: static_library('runner', 'main.c', dependencies: cmocka),
  dependencies: cmocka,
  include_directories: include_directories('.', '../src'),
  compile_args: physics_args,
)

# The programs that start threads are also in a suite of that name, for ThreadSanitizer.
threaded = ['determinism', 'limits', 'files', 'commands', 'outputs', 'sweeps', 'sandbox', 'timeline']
# These run long on code that the others cover too, so AddressSanitizer leaves them out.
long = ['loaded', 'experiments']

foreach name : [
  'shapes', 'broad_phase', 'impacts', 'resting', 'determinism', 'limits', 'joints', 'statistics',
  'drawn', 'loaded', 'doubts', 'rigid', 'figures', 'machines', 'grains', 'linkages', 'levels', 'materials', 'fields',
]
  sources = files('library' / name + '.c', 'library/lab.c')
  suites = ['library', name in threaded ? 'threads' : [], name in long ? 'long' : []]
  test(name, executable(name, sources, dependencies: [runner, jostle_dep]), suite: suites, timeout: 1800)
endforeach

if meson.is_cross_build()
  subdir_done()
endif

bench = declare_dependency(
  link_with: static_library(
    'bench',
    'program/bench.c',
    'program/hands.c',
    c_args: [
      '-DSAMPLES="@0@"'.format(meson.current_source_dir() / 'samples'),
      '-DPROGRAM_FOLDER="@0@"'.format(meson.project_build_root()),
    ],
    dependencies: [runner, layers_dep],
  ),
  dependencies: [runner, layers_dep],
)

suppressions = {
  'LSAN_OPTIONS': 'suppressions="@0@"'.format(meson.current_source_dir() / 'leaks.txt'),
  'TSAN_OPTIONS': 'suppressions="@0@"'.format(meson.current_source_dir() / 'races.txt'),
}
foreach name : [
  'files', 'tables', 'experiments', 'commands', 'outputs', 'sweeps', 'sandbox', 'building', 'teaching',
  'lessons', 'exports', 'pictures', 'timeline', 'particles', 'samples',
]
  tests = executable(name, 'program' / name + '.c', dependencies: bench)
  suites = ['program', name in threaded ? 'threads' : [], name in long ? 'long' : []]
  test(name, tests, suite: suites, depends: program, env: suppressions, timeout: 1800)
endforeach

xvfb = find_program('xvfb-run', required: wanted, disabler: true)
screen = ['-a', '-s', '-screen 0 1280x720x24']
test(
  'window',
  xvfb,
  args: [screen, executable('window', 'program/window.c', dependencies: bench)],
  suite: ['program', 'threads'],
  depends: program,
  is_parallel: false,
  # D-Bus and the GL drivers leak. The sandbox test checks the same code for leaks, without them.
  env: {'LSAN_OPTIONS': 'detect_leaks=0'},
  timeout: 1800,
)

if python.found()
  with_package = {'PYTHONPATH': meson.project_build_root() / 'python', 'JOSTLE': program.full_path(), 'PYTHONDONTWRITEBYTECODE': '1'}
  test(
    'python',
    python,
    args: ['-m', 'pytest', '-q', '-p', 'no:cacheprovider', meson.current_source_dir() / 'python'],
    env: with_package,
    depends: [engine, program],
    suite: 'python',
    timeout: 1800,
  )
endif

if cmocka.found() and host_machine.system() == 'linux'
  test('installed', find_program('install/library.sh'), suite: 'install', timeout: 1800)
endif

if program.found() and not wanted.disabled()
  subdir('benchmarks')
endif

if get_option('fuzzers')
  foreach name, flags : {'scenes': [], 'tables': '-DREAD_TABLES'}
    executable(
      'fuzz_' + name,
      'fuzz/readers.c',
      c_args: flags,
      link_args: '-fsanitize=fuzzer,address,undefined',
      dependencies: layers_dep,
    )
  endforeach
endif
