game_sources = []
