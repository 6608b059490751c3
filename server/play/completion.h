// The last step of every change, above all the others.
#pragma once

#include "server/play/draft.h"

// Works out all that follows from the change, and fills `commit`. False if the rules have failed.
bool draft_complete(struct draft *draft, struct error *error);
