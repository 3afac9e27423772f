measure = declare_dependency(
  link_with: static_library('measure', 'measure.c', 'courses.c', 'levels.c', dependencies: layers_dep),
  dependencies: layers_dep,
)

box2d = dependency(
  'box2d',
  version: '>=3.1',
  modules: 'box2d::box2d',
  include_type: 'system',
  required: false,
)
peer = declare_dependency(sources: 'no_peer.c')
if box2d.found()
  peer = declare_dependency(
    sources: 'box2d.c',
    compile_args: '-DBOX2D_VERSION=' + (box2d.version().version_compare('>=3.2') ? '32' : '31'),
    dependencies: box2d,
  )
endif

foreach name : ['race', 'costs']
  benchmark(name, executable(name, name + '.c', dependencies: [measure, peer]), timeout: 0)
endforeach
foreach name : ['scaling', 'threads', 'editing', 'recording']
  benchmark(name, executable(name, name + '.c', dependencies: measure), timeout: 0)
endforeach
drawing = executable('drawing', 'drawing.c', dependencies: measure)
benchmark('drawing', xvfb, args: [screen, drawing], timeout: 0)

foreach name : python.found() ? ['binding', 'studies'] : []
  benchmark(name, python, args: files(name + '.py'), env: with_package, depends: [engine, program], timeout: 0)
endforeach
