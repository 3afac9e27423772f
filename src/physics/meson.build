# Results are the same to the bit everywhere only if no compiler fuses a multiply with an add.
physics_args = ['-ffp-contract=off', '-fno-math-errno']
physics_deps = [cc.find_library('m', required: false), dependency('threads')]

instruction_sets = {'scalar': []}
if host_machine.cpu_family() == 'x86_64'
  instruction_sets += {
    'sse2': [],
    'avx2': ['-mavx2', '-mpopcnt'],
    'avx512': ['-mavx512f', '-mavx512dq', '-mavx512vl'],
  }
elif host_machine.cpu_family() == 'aarch64'
  instruction_sets += {'neon': []}
elif host_machine.cpu_family() == 'x86'
  physics_args += ['-msse2', '-mfpmath=sse']
endif

kernels = []
foreach name, flags : instruction_sets
  kernels += static_library(
    'kernels_' + name,
    'kernels/kernels.c',
    c_args: physics_args + flags + [
      '-DLANES_' + name.to_upper(),
      '-DKERNELS=jo_kernels_' + name,
      '-DKERNELS_SIMD=JO_SIMD_' + name.to_upper(),
    ],
    include_directories: public_headers,
    gnu_symbol_visibility: 'hidden',
    pic: true,
  ).extract_all_objects(recursive: false)
endforeach

library = both_libraries(
  'jostle',
  files(
    'bodies.c', 'bounce.c', 'contacts.c', 'edits.c', 'grab.c', 'impacts.c', 'joint_blocks.c',
    'joints.c', 'kernels/dispatch.c', 'ledger.c', 'memory.c', 'motion.c', 'narrow.c', 'overlap.c',
    'pair_table.c', 'pairs.c', 'pool.c', 'quadtree.c', 'query.c', 'reorder.c', 'resume.c',
    'seams.c', 'shape.c', 'sleep.c', 'snapshot.c', 'solver.c', 'stats.c', 'step.c', 'sweep.c',
    'world.c',
  ),
  objects: kernels,
  c_args: physics_args,
  dependencies: physics_deps,
  include_directories: public_headers,
  gnu_symbol_visibility: 'hidden',
  version: meson.project_version(),
  install: not meson.is_subproject(),
)

jostle_dep = declare_dependency(
  link_with: library.get_static_lib(),
  dependencies: physics_deps,
  include_directories: public_headers,
)
meson.override_dependency('jostle', jostle_dep)

if not meson.is_subproject()
  install_subdir('../../include/jostle', install_dir: get_option('includedir'))
  import('pkgconfig').generate(library, description: 'Fast, repeatable 2D rigid-body physics')
endif
