// A mail server's refusal, and whether the same mail could be taken later.
#pragma once

#include <stdbool.h>

// What it was an answer to.
enum smtp_step {
    SMTP_OTHER, // the greeting, the log-in, the sender's address, or DATA itself
    SMTP_RECIPIENT,
    SMTP_MESSAGE
};

struct smtp_refusal {
    enum smtp_step step;
    char text[320];    // its lines, each with its code; empty if there was none
    bool names_sender; // the text quotes the address that the mail is from
};

// Whether the recipient or the message is at fault. What the host or time can mend is not final.
bool smtp_refusal_is_final(const struct smtp_refusal *refusal);
