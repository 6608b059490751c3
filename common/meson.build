subdir('board')
subdir('games')

common_libraries = [cjson, csv, dependency('icu-uc'), sodium, utf8proc, maths]
common_lib = static_library(
  'common',
  'base/assets.c',
  'base/buffer.c',
  'base/codec.c',
  'base/encoding.c',
  'base/error.c',
  'base/events.c',
  'base/json_fields.c',
  'base/json_reader.c',
  'base/json_writer.c',
  'base/memory.c',
  'base/random.c',
  'base/utf8.c',
  'bots/bot.c',
  'bots/match.c',
  'bots/search.c',
  'map_spec.c',
  'maps.c',
  'options.c',
  'rating.c',
  'rules.c',
  'rulesets.c',
  board_sources,
  game_sources,
  embedded['game_data_assets'],
  embedded['rules_text_assets'],
  embedded['tiling_assets'],
  include_directories: root,
  dependencies: common_libraries,
)
common = declare_dependency(
  link_with: common_lib,
  include_directories: root,
  dependencies: common_libraries,
)
layers += {'common': [common_lib, common_libraries]}
