game_sources = []

subdir('mythotopia')
