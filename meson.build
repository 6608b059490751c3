project(
  'turnkeep',
  'c',
  version: '0.1.0',
  meson_version: '>= 1.0',
  default_options: ['c_std=c17', 'buildtype=release', 'warning_level=3'],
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
    '-mpopcnt', # x86 only, where every processor since about 2008 has it
  ),
  language: 'c',
)

root = include_directories('.')
cjson = dependency('libcjson', include_type: 'system')
csv = cc.find_library('csv', has_headers: 'csv.h')
sodium = dependency('libsodium')
icu = [dependency('icu-uc'), dependency('icu-i18n')]
maths = cc.find_library('m', required: false)

embed = executable(
  'embed',
  'scripts/embed.c',
  c_args: '-D_GNU_SOURCE',
  dependencies: dependency('zlib', native: true),
  native: true,
)

web = meson.project_build_root() / 'web'
bundled = custom_target(
  'web',
  output: 'web.stamp',
  depfile: 'web.d',
  command: [
    find_program('scripts/bundle.py'),
    find_program('esbuild'),
    meson.project_source_root() / 'server/web',
    web,
    '@OUTPUT@',
    '@DEPFILE@',
  ],
)

embedded = {}
foreach name, source : {
  'game_data_assets': ['config/games', []],
  'rules_text_assets': ['docs/rules', []],
  'tiling_assets': ['config/tilings', []],
  'sqlite_migration_assets': ['migrations/sqlite', []],
  'postgres_migration_assets': ['migrations/postgres', []],
  'openapi_assets': ['docs/openapi.json', '--gzip'],
  'web_assets': [web / 'files', '--gzip'],
  'page_assets': [web / 'page', '--gzip'],
}
  path = meson.project_source_root() / source[0]
  embedded += {
    name: custom_target(
      name,
      output: name + '.c',
      depfile: name + '.d',
      depends: source[0].startswith(web) ? bundled : [],
      command: [embed, name, path, '@OUTPUT@', '@DEPFILE@', source[1]],
    ),
  }
endforeach

# Each layer adds its library, and what that may call.
layers = {}
subdir('common')
subdir('server')

turnkeep = executable('turnkeep', cli_sources, dependencies: api, install: true)

# In a debug build each layer is also linked alone, so a call the wrong way fails to link.
foreach name, layer : get_option('debug') ? layers : {}
  # -shared again, since it must follow the -no-pie that scripts/test links with.
  shared_library(name + '-alone', link_whole: layer[0], dependencies: layer[1], link_args: '-shared')
endforeach

subdir('config/hosting')
subdir('tests')
