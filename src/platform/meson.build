platform_sources = files('signals.c')
platform_encoding = files('marked_encoding.c')
platform_libraries = []
encoding_libraries = []
program_sources = files('../cli/main.c')
program_link_args = []

if in_browser
  platform_sources += files('web/display.c', 'web/system.c')
  program_sources = files('web/main.c')
  exports = ['malloc', 'free', 'page_start', 'page_turn', 'page_open', 'page_paste', 'page_type', 'page_key',
    'page_notify', 'page_is_over_panel', 'page_summary', 'page_run_job']
  program_link_args = [
    '-O2', '--no-entry', '--js-library', meson.current_source_dir() / 'web/calls.js', '-sMODULARIZE', '-sEXPORT_NAME=createJostle',
    '-sENVIRONMENT=web,worker', '-sALLOW_MEMORY_GROWTH', '-sINITIAL_MEMORY=64MB', '-sFORCE_FILESYSTEM', '-sDYNAMIC_EXECUTION=0',
    '-sEXPORTED_RUNTIME_METHODS=FS,ccall', '-sEXPORTED_FUNCTIONS=_' + ',_'.join(exports),
  ]
elif host_machine.system() == 'windows'
  platform_sources += files('desktop/desktop.c', 'desktop/display.c', 'windows/text.c')
  platform_libraries += declare_dependency(compile_args: '-DSDL_MAIN_HANDLED')
  program_sources += import('windows').compile_resources('windows/jostle.rc', depend_files: 'windows/jostle.manifest')
  program_link_args = ['-Wl,--stack,16777216']
else
  platform_sources += files('desktop/desktop.c', 'desktop/display.c', 'unix/text.c')
  platform_encoding = files('unix/encoding.c')
  foreach name : ['icu-i18n', 'icu-uc']
    encoding_libraries += dependency(name, required: for_scenes, include_type: 'system', disabler: true)
  endforeach
  platform_libraries += dependency('pangoft2', required: wanted, include_type: 'system', disabler: true)
  x11 = dependency('x11', required: false, include_type: 'system')
  if x11.found()
    platform_libraries += declare_dependency(compile_args: '-DHAS_X11', dependencies: x11)
  endif
endif
