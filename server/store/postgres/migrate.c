// Applies migrations/postgres/NNN_name.sql in order. A table lists those that it has had.
#include "server/store/postgres/connection.h"

// Refuses another program's tables, and a later release's.
static bool read_schema(struct postgres *pg, const char *name, int *schema, struct error *error)
{
    enum {
        EMPTY,
        FOREIGN,
        OURS
    };
    int contents = EMPTY;
    *schema = 0;
    postgres_execute(pg,
                     "SELECT max(CASE tablename WHEN 'turnkeep_migrations' THEN 2 ELSE 1 END)"
                     " FROM pg_tables WHERE schemaname = current_schema()",
                     &contents);
    if (contents == OURS)
        postgres_execute(pg, "SELECT max(number) FROM turnkeep_migrations", schema);
    if (pg->sql.failed)
        return postgres_refuse(pg, name, error);
    if (contents == FOREIGN)
        return error_set(error, ERROR_STORE_FAILED,
                         "%s is another program's database, and was left as it is.", name);
    return migrations_check_known(&postgres_migration_assets, *schema, name, error);
}

bool postgres_check_schema(struct postgres *pg, const char *name, struct error *error)
{
    int schema = 0;
    if (!read_schema(pg, name, &schema, error))
        return false;
    if (schema == 0)
        return error_set(error, ERROR_STORE_FAILED, "%s is empty.", name);
    return schema == migrations_latest(&postgres_migration_assets) ||
           error_set(error, ERROR_STORE_FAILED,
                     "%s is of an earlier release. Start a server of this one on it first.", name);
}

static bool apply(struct postgres *pg, const char *name, const struct asset *migration,
                  struct error *error)
{
    struct buffer script = {0};
    buffer_printf(&script, "%s\nINSERT INTO turnkeep_migrations VALUES (%d)",
                  migration->content.data, migration_number(migration));
    bool applied = postgres_execute(pg, buffer_text(&script), NULL);
    buffer_free(&script);
    return applied ||
           error_set(error, ERROR_STORE_FAILED, "Migration %s failed on %s, and was undone: %s",
                     migration->path, name, pg->sql.failure.detail);
}

// Running servers lock tables in any order, so migrations that locked each as they came to it would
// deadlock with them. A try for all the locks ends well within the second after which PostgreSQL
// looks for a deadlock, and lets go of what it has.
//
// The first, weak lock holds up no request. It ends autovacuum, which yields only to a longer wait.
static const char lock_everything[] =
    "DO $$ DECLARE"
    "  tables text[] := ARRAY(SELECT quote_ident(tablename) FROM pg_tables"
    "    WHERE schemaname = current_schema() AND pg_has_role(tableowner, 'USAGE')"
    "    ORDER BY tablename <> 'games', tablename);"
    "  wanted text;"
    "  give_up_at timestamptz := clock_timestamp() + interval '40s';"
    "  try_ends_at timestamptz;"
    "BEGIN"
    "  SET LOCAL lock_timeout = '40s';"
    "  EXECUTE 'LOCK ' || array_to_string(tables, ',') || ' IN SHARE UPDATE EXCLUSIVE MODE';"
    "  WHILE clock_timestamp() < give_up_at LOOP"
    "    BEGIN"
    "      SET LOCAL lock_timeout = '2s';"
    "      PERFORM " LOCK_OF_WRITING ";"
    "      try_ends_at := clock_timestamp() + interval '250ms';"
    "      FOREACH wanted IN ARRAY tables LOOP"
    "        PERFORM set_config('lock_timeout', greatest(1,"
    "          1000 * extract(epoch FROM try_ends_at - clock_timestamp()))::integer::text, true);"
    "        EXECUTE 'LOCK ' || wanted;"
    "      END LOOP;"
    "      SET LOCAL lock_timeout = 0;"
    "      RETURN;"
    "    EXCEPTION WHEN lock_not_available OR deadlock_detected THEN"
    "      PERFORM pg_sleep(0.1 + 0.2 * random());"
    "    END;"
    "  END LOOP;"
    "  RAISE 'it must be migrated, but a long transaction, such as that of pg_dump, kept it in use"
    " for 40 s. Nothing was changed. Start this server again when that has ended';"
    "END $$";

// Of servers that start at once, one migrates and the rest wait for it, however long it takes.
static bool migrate_under_lock(struct postgres *pg, const char *name, struct error *error)
{
    const struct asset_set *migrations = &postgres_migration_assets;
    int schema = 0;
    postgres_execute(pg,
                     "BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL statement_timeout = 0;"
                     "SET LOCAL enable_seqscan = on; SELECT " LOCK_OF_MIGRATIONS,
                     NULL);
    if (!read_schema(pg, name, &schema, error))
        return false;
    if (schema > 0 && schema < migrations_latest(migrations) &&
        !postgres_execute(pg, lock_everything, NULL))
        return postgres_refuse(pg, name, error);
    for (size_t i = 0; i < migrations->count; i++) {
        const struct asset *migration = &migrations->assets[i];
        if (migration_number(migration) > schema && !apply(pg, name, migration, error))
            return false;
    }
    return postgres_execute(pg, "COMMIT", NULL) || postgres_refuse(pg, name, error);
}

bool postgres_migrate(struct postgres *pg, const char *name, struct error *error)
{
    pg->is_patient = true;
    bool migrated = migrate_under_lock(pg, name, error);
    pg->is_patient = false;
    return migrated;
}
