game_sources = files('shared.c')

subdir('doomball')
subdir('maze')
subdir('hexxagon')
subdir('mythotopia')
subdir('zoo')
