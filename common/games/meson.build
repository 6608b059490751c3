game_sources = []

subdir('maze')
subdir('hexxagon')
subdir('mythotopia')
