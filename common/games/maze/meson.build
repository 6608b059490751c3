game_sources += files('level.c', 'maze.c', 'play.c', 'setup.c', 'storage.c', 'treasure.c', 'view.c')
