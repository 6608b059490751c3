// What `turnkeep verify` asks of PostgreSQL itself.
#include "server/store/postgres/connection.h"

// It does not check foreign keys while it replicates, or restores with triggers disabled. Only
// query_to_xml runs a query that is put together from the catalogue, with nothing to install.
const char *const postgres_integrity_checks[] = {
    "SELECT format('Rows of %s that refer to missing %s: %s', child, parent, orphans) FROM"
    " (SELECT conrelid::regclass AS child, confrelid::regclass AS parent,"
    " substring(query_to_xml(format('SELECT count(*) FROM %1$s c WHERE c.%2$I IS NOT NULL"
    " AND NOT EXISTS (SELECT 1 FROM %3$s p WHERE p.%4$I = c.%2$I)', conrelid::regclass, c.attname,"
    " confrelid::regclass, p.attname), false, true, '')::text, '<count>([0-9]+)') AS orphans"
    " FROM pg_constraint JOIN pg_namespace n ON n.oid = connamespace"
    " JOIN pg_attribute c ON (c.attrelid, c.attnum) = (conrelid, conkey[1])"
    " JOIN pg_attribute p ON (p.attrelid, p.attnum) = (confrelid, confkey[1])"
    " WHERE contype = 'f' AND nspname = current_schema()) keys WHERE orphans <> '0'",
    NULL,
};
