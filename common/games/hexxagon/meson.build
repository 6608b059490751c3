game_sources += files(
  'boards.c',
  'engine/engine_1024.c',
  'engine/engine_128.c',
  'engine/engine_64.c',
  'hexxagon.c',
  'layout.c',
  'maps.c',
  'notation.c',
  'play.c',
  'setup.c',
  'storage.c',
  'view.c',
)
