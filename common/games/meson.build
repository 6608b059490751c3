game_sources = []

subdir('maze')
subdir('mythotopia')
