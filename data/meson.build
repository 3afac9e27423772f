if program.found() and not meson.is_subproject()
  install_man('jostle.1')
  install_data('jostle.desktop', install_dir: get_option('datadir') / 'applications')
  install_data('jostle.svg', install_dir: get_option('datadir') / 'icons/hicolor/scalable/apps')
  install_data(
    '../LICENSE',
    '../fonts/OFL.txt',
    install_dir: get_option('datadir') / 'doc/jostle',
  )
endif
