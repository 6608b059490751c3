#include "server/notify/transfer.h"

#include <stdarg.h>
#include <stdio.h>

#include "common/base/memory.h"
#include "server/runtime/text.h"

void transfer_add_header(struct transfer *transfer, const char *format, ...)
{
    char line[4096];
    va_list values;
    va_start(values, format);
    vsnprintf(line, sizeof line, format, values);
    va_end(values);
    transfer->headers = memory_require(curl_slist_append(transfer->headers, line));
}

// A folder of certificates is read as they are needed. The system's bundle of the same ones would
// be parsed whole for each connection, which is slow.
static void choose_certificates(CURL *easy, const char *ca_file)
{
    char *folder = NULL;
    curl_easy_getinfo(easy, CURLINFO_CAPATH, &folder);
    if (folder || ca_file[0])
        curl_easy_setopt(easy, CURLOPT_CAINFO, text_or_null(ca_file));
}

void transfer_prepare(struct transfer *transfer, const struct settings *settings, const char *url,
                      const char *protocols)
{
    // The first of these starts libcurl, so a server that sends nothing does not pay for it.
    CURL *easy = transfer->easy = memory_require(curl_easy_init());
    curl_easy_setopt(easy, CURLOPT_URL, url);
    curl_easy_setopt(easy, CURLOPT_PROTOCOLS_STR, protocols);
    curl_easy_setopt(easy, CURLOPT_PROXY, ""); // not even the environment's
    curl_easy_setopt(easy, CURLOPT_FORBID_REUSE, (long)!transfer->keeps_connection);
    curl_easy_setopt(easy, CURLOPT_NOSIGNAL, 1L);
    // Else ending a transfer waits for the thread that is resolving its name.
    curl_easy_setopt(easy, CURLOPT_QUICK_EXIT, 1L);
    curl_easy_setopt(easy, CURLOPT_SSLVERSION, (long)CURL_SSLVERSION_TLSv1_2);
    curl_easy_setopt(easy, CURLOPT_ERRORBUFFER, transfer->curl_error);
    choose_certificates(easy, settings->notices_ca_file);
}

void transfer_free(struct transfer *transfer)
{
    curl_easy_cleanup(transfer->easy);
    curl_slist_free_all(transfer->headers);
    buffer_free(&transfer->body);
}
