game = {'lua_version': 2}
