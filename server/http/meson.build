llhttp = dependency('libllhttp', required: false)
if not llhttp.found()
  # Debian 12 has only the sources, from node-llhttp. Without strict mode, they take any two bytes
  # for the CRLF after a chunk.
  llhttp_sources = []
  foreach name : ['api.c', 'http.c', 'llhttp.c']
    llhttp_sources += '/usr/share/llhttp' / name
  endforeach
  llhttp_args = ['-isystem/usr/share/include/llhttp', '-DLLHTTP_STRICT_MODE=1']
  llhttp = declare_dependency(
    link_with: static_library('llhttp', llhttp_sources, c_args: [llhttp_args, '-w']),
    compile_args: llhttp_args,
  )
endif

http_needs = [runtime, llhttp, dependency('zlib')]
http_lib = static_library(
  'http',
  'compress.c',
  'connection.c',
  'crowding.c',
  'headers.c',
  'proxies.c',
  'reply.c',
  'request.c',
  'request_log.c',
  'server.c',
  'subrequest.c',
  'target.c',
  'traffic.c',
  dependencies: http_needs,
)
http = declare_dependency(link_with: http_lib, dependencies: http_needs)
layers += {'http': [http_lib, http_needs]}
