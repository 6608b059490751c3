# What `meson install` puts beside the program.
if meson.can_run_host_binaries()
  custom_target(
    input: 'turnkeep.1.in',
    output: 'turnkeep.1',
    command: [find_program('../../scripts/lib/man-page.sh'), turnkeep, '@INPUT@'],
    capture: true,
    install: true,
    install_dir: get_option('mandir') / 'man1',
  )
endif

manual = get_option('datadir') / 'doc/turnkeep'
install_data('turnkeep.service', install_dir: 'lib/systemd/system')
install_data('../../docs/hosting.md', '../../docs/admin.md', install_dir: manual)
install_data('../turnkeep.ini', 'Caddyfile', install_dir: manual / 'examples')
