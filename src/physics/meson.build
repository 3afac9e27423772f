# Results are the same to the bit everywhere only if each operation is rounded as it is written.
# These come after the flags of a parent project, and so undo its -ffast-math or -Ofast.
physics_args = ['-fno-fast-math', '-ffp-contract=off', '-fno-math-errno']
if host_machine.cpu_family() == 'x86'
  physics_args += ['-msse2', '-mfpmath=sse']
endif
if not get_option('debug')
  physics_args += '-DNDEBUG'
endif
# MinGW's GCC doesn't align the stack for vectors of more than 16 bytes.
if host_machine.system() == 'windows' and cc.has_argument('-Wa,-muse-unaligned-vector-move')
  physics_args += ['-Wa,-muse-unaligned-vector-move', '-DJO_UNALIGNED_MOVES']
endif
# Threads in a browser would need special headers from the server.
in_browser = host_machine.system() == 'emscripten'
physics_args += in_browser ? '-msimd128' : []
physics_deps = in_browser ? [] : [cc.find_library('m', required: false), dependency('threads')]

if get_option('debug')
  physics_args += '-DJO_CHECK_INVARIANTS'
endif

installs_library = get_option('library') and not meson.is_subproject()
library = build_target(
  'jostle',
  files(
    'reorder.c', 'step.c', 'substeps.c', 'world.c',
    'api/body_calls.c', 'api/body_checks.c', 'api/bulk.c', 'api/cast.c', 'api/contact_calls.c',
    'api/doubts.c', 'api/edits.c', 'api/figure.c', 'api/joint_calls.c', 'api/mover.c', 'api/placing.c', 'api/probe.c',
    'api/push_calls.c', 'api/query.c', 'api/stats.c',
    'base/cores.c', 'base/memory.c', 'base/pool.c', 'base/sort.c', 'base/workspace.c',
    'body/bodies.c', 'body/forces.c', 'body/motion.c',
    'broad/pair_table.c', 'broad/pairs.c', 'broad/quadtree.c', 'broad/search.c', 'broad/wrapping.c',
    'contact/contacts.c', 'contact/easing.c', 'contact/lives.c', 'contact/material.c', 'contact/narrow.c', 'contact/one_way.c', 'contact/seams.c',
    'contact/sensors.c', 'contact/smoothing.c', 'contact/sweep.c',
    'direct/contact_rows.c', 'direct/direct.c', 'direct/energy.c', 'direct/envelope.c',
    'direct/groups.c', 'direct/interior_point.c', 'direct/joint_equations.c', 'direct/joint_rows.c', 'direct/ordering.c',
    'direct/load_paths.c', 'direct/machines.c', 'direct/passes.c', 'direct/selection.c',
    'direct/structures.c', 'direct/system.c',
    'field/fields.c', 'field/pools.c',
    'geometry/frame.c', 'geometry/holes.c', 'geometry/outline.c', 'geometry/overlap.c', 'geometry/pieces.c',
    'geometry/shape.c', 'geometry/weigh.c',
    'impact/batches.c', 'impact/forecast.c', 'impact/impacts.c', 'impact/jointed.c',
    'impact/paths.c', 'impact/watch.c',
    'island/sleep.c',
    'joint/joints.c',
    'save/resume.c', 'save/snapshot.c',
    'simd/avx2.c', 'simd/avx512.c', 'simd/kernel_set.c', 'simd/neon.c', 'simd/scalar.c',
    'simd/sse2.c', 'simd/wasm.c',
    'solve/hand.c', 'solve/joint_blocks.c', 'solve/solver.c',
  ),
  target_type: in_browser ? 'static_library' : 'both_libraries',
  c_args: physics_args,
  dependencies: physics_deps,
  include_directories: [public_headers, include_directories('..')],
  gnu_symbol_visibility: 'hidden',
  # The soname. It counts up whenever a public struct's layout changes: tests/install/abi.sh.
  version: '4',
  install: installs_library,
)

jostle_dep = declare_dependency(
  link_with: in_browser ? library : library.get_static_lib(),
  dependencies: physics_deps,
  include_directories: public_headers,
)
meson.override_dependency('jostle', jostle_dep)

if installs_library
  install_subdir('../../include/jostle', install_dir: get_option('includedir'))
  import('pkgconfig').generate(library, description: 'Fast, repeatable 2D rigid-body physics')
endif
