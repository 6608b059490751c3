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
units = 'lib/systemd/system'
install_data('turnkeep.service', install_dir: units)
install_data('turnkeep.service', rename: 'turnkeep@.service', install_dir: units)
install_data('port.conf', install_dir: units / 'turnkeep@.service.d')
foreach page : ['admin.md', 'hosting.md', 'several-servers.md']
  install_data('../../docs' / page, install_dir: manual)
endforeach
examples = ['../turnkeep.ini', 'alerts.yml', 'Caddyfile', 'Caddyfile.several', 'nginx.conf']
install_data(examples, install_dir: manual / 'examples')
