#include "server/notify/smtp_refusal.h"

#include <stdio.h>
#include <string.h>

#include "common/base/memory.h"
#include "server/runtime/text.h"

// Basic codes (RFC 5321, and 556 from RFC 7504). 552 is a full mailbox, which may be emptied.
#define FINAL_CODES "550 551 553 554 556"
// Enhanced codes (RFC 3463 and 7505): no such mailbox or domain.
#define CODES_OF_RECIPIENT "5.1.1 5.1.2 5.1.3 5.1.6 5.1.10"
// The sender's address; a full or closed system; congestion, which is Gmail's daily limit.
#define CODES_OF_SENDING "5.1.7 5.1.8 5.3.1 5.3.2 5.4.5"

// Postfix puts off its verdict on the sender until RCPT TO, as Exim does its demand for a log-in,
// and providers give their limits codes that say only "policy". So their words count too.
static bool speaks_of_sending(const char *text)
{
    static const char *const words[] = {"sender", "relay",     "limit",
                                        "quota",  "smtp auth", "authenticat"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (strcasestr(text, words[i]))
            return true;
    }
    return false;
}

bool smtp_refusal_is_final(const struct smtp_refusal *refusal)
{
    char code[4] = "";
    char enhanced[12] = "none";
    sscanf(refusal->text, "%3[0-9]%*1[ -]%11[0-9.]", code, enhanced);
    if (refusal->step == SMTP_OTHER || !code[0] || !text_lists(FINAL_CODES, code))
        return false;
    return text_lists(CODES_OF_RECIPIENT, enhanced) ||
           !(text_lists(CODES_OF_SENDING, enhanced) || refusal->names_sender ||
             speaks_of_sending(refusal->text));
}
