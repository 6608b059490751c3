#pragma once

#include "server/play/draft.h"

// Adds to the draft's commit what its players should be told. Nobody is told of their own doing.
void notices_collect(struct draft *draft);
