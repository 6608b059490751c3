#define SET_WORDS 1
#include "games/hexxagon/rules/engine/instance.h"

const struct engine hexx_engine_64 = ENGINE_INSTANCE;
