project(
  'turnkeep',
  'c',
  version: '0.1.0',
  meson_version: '>= 1.0',
  default_options: ['c_std=c17', 'buildtype=release', 'warning_level=3', 'werror=true'],
)

cc = meson.get_compiler('c')
add_project_arguments(
  '-D_GNU_SOURCE',
  '-DTURNKEEP_VERSION="@0@"'.format(meson.project_version()),
  cc.get_supported_arguments(
    '-Wconversion',
    '-Wshadow',
    '-Wformat=2',
    '-Wno-format-truncation',
    '-Wmissing-prototypes',
    '-Wstrict-prototypes',
    '-Wvla',
    '-fstack-protector-strong',
  ),
  language: 'c',
)

root = include_directories('.')
cjson = dependency('libcjson', include_type: 'system')
sodium = dependency('libsodium')
utf8proc = dependency('libutf8proc')
maths = cc.find_library('m', required: false)

embed = executable(
  'embed',
  'scripts/embed.c',
  c_args: '-D_GNU_SOURCE',
  dependencies: dependency('zlib', native: true),
  native: true,
)

subdir('common')
subdir('server')

turnkeep = executable('turnkeep', cli_sources, dependencies: runtime, install: true)

subdir('tests')
