// Copying the log into the database's file, with no writer let in meanwhile.
//
// Before SQLite 3.51.3, a checkpoint can lose commits if another connection starts the log afresh
// just as it begins (sqlite.org/wal.html, "The WAL-Reset Bug"). Starting afresh takes the write
// lock, which SQLite's automatic checkpoints do not hold. So ours take their place, and a spare
// connection holds that lock for them. The checkpoint on closing is safe as it is, since only the
// last connection makes one.
#include "server/store/sqlite/connection.h"

// If the lock is taken or the checkpoint fails, the next commit tries again.
static int checkpoint_if_due(void *gate, sqlite3 *db, const char *name, int pages)
{
    if (pages >= LOG_PAGES_MAX &&
        sqlite3_exec(gate, "BEGIN IMMEDIATE", NULL, NULL, NULL) == SQLITE_OK) {
        sqlite3_wal_checkpoint(db, name);
        sqlite3_exec(gate, "ROLLBACK", NULL, NULL, NULL);
    }
    return SQLITE_OK;
}

bool sqlite_guard_checkpoints(struct sqlite_connection *writer, const char *path,
                              struct error *error)
{
    writer->gate = sqlite_open_file(path, error);
    if (!writer->gate)
        return false;
    sqlite3_busy_timeout(writer->gate, 0);
    sqlite3_wal_hook(writer->db, checkpoint_if_due, writer->gate);
    return true;
}
