#define SET_WORDS 16
#include "games/hexxagon/rules/engine/instance.h"

const struct engine hexx_engine_1024 = ENGINE_INSTANCE;
