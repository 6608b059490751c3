#pragma once

// What a promise of the conformance suite means for the author of a script, and what to do about
// it.
const char *advice_for(const char *promise);
