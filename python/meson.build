python = import('python').find_installation(get_option('python_program'), pure: false, required: get_option('python'), disabler: true)
if not python.found()
  subdir_done()
endif

modules = ['__init__.py', '_engine.pyi', '_picture.py', '_world.py', 'py.typed']
subdir('jostle')
