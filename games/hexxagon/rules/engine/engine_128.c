#define SET_WORDS 2
#include "games/hexxagon/rules/engine/instance.h"

const struct engine hexx_engine_128 = ENGINE_INSTANCE;
