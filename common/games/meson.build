game_sources = []

subdir('doomball')
subdir('maze')
subdir('hexxagon')
subdir('mythotopia')
subdir('zoo')
