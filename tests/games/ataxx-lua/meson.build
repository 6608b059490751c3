game = {'lua_version': 1}
