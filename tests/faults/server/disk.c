// A VFS that stands for a disk with a write cache. Beside each file it keeps FILE.platter: what a
// power cut would leave. A write is sure to be there only once it has been synced.
//
//     full    a write that would make a file longer fails
//     write   a write fails when only a part of it is done
//     sync    a sync fails, and as on Linux, no later one writes what it should have
//     lie     a sync reports success and does nothing
//     slow    a sync takes a second
//     stall   a sync does not end until the fault is lifted
//     cut     the power goes, in the middle of a write
#include <fcntl.h>
#include <signal.h>
#include <sqlite3.h>
#include <stdio.h>
#include <unistd.h>

#include "common/base/buffer.h"
#include "common/base/memory.h"
#include "tests/faults/server/faults.h"

enum {
    SECTOR = 512,
    SLOW_MICROSECONDS = 1000000,
    STALL_POLL_MICROSECONDS = 1000,
    DURABLE_KINDS = SQLITE_OPEN_MAIN_DB | SQLITE_OPEN_WAL | SQLITE_OPEN_MAIN_JOURNAL
};

struct cached_write {
    sqlite3_int64 offset;
    int size; // its bytes follow; -1 cuts the file short
};

// It lies behind the real VFS's own record of the file.
struct disk_file {
    const sqlite3_io_methods *real;
    sqlite3_io_methods methods;
    int platter;
    struct buffer cached;
};

static sqlite3_vfs *real_vfs;

static struct disk_file *disk_of(sqlite3_file *file)
{
    return (struct disk_file *)(void *)((char *)file + real_vfs->szOsFile);
}

static void make_durable(const struct disk_file *disk, struct cached_write write, const char *bytes)
{
    if (write.size < 0 ? ftruncate(disk->platter, write.offset) != 0
                       : pwrite(disk->platter, bytes, (size_t)write.size, write.offset) < 0)
        abort();
}

static void flush(struct disk_file *disk)
{
    for (size_t at = 0; at < disk->cached.size;) {
        struct cached_write write;
        memcpy(&write, disk->cached.data + at, sizeof write);
        at += sizeof write;
        make_durable(disk, write, disk->cached.data + at);
        at += write.size > 0 ? (size_t)write.size : 0;
    }
    disk->cached.size = 0;
}

static int some_sectors(int size)
{
    return fault_random(size / SECTOR + 1) * SECTOR;
}

static int write_file(sqlite3_file *file, const void *bytes, int size, sqlite3_int64 offset)
{
    struct disk_file *disk = disk_of(file);
    sqlite3_int64 length = 0;
    disk->real->xFileSize(file, &length);
    if (offset + size > length && fault_strikes("full"))
        return SQLITE_FULL;
    bool fails = fault_strikes("write");
    struct cached_write write = {offset, fails ? some_sectors(size) : size};
    int status = write.size > 0 ? disk->real->xWrite(file, bytes, write.size, offset) : SQLITE_OK;
    buffer_append(&disk->cached, &write, sizeof write);
    buffer_append(&disk->cached, bytes, (size_t)write.size);
    // A cache also writes when it likes: early, out of order, and in part.
    if (fault_random(2))
        make_durable(disk, (struct cached_write){offset, some_sectors(write.size)}, bytes);
    if (fault_strikes("cut"))
        raise(SIGKILL);
    return fails ? SQLITE_IOERR_WRITE : status;
}

static int truncate_file(sqlite3_file *file, sqlite3_int64 length)
{
    struct disk_file *disk = disk_of(file);
    buffer_append(&disk->cached, &(struct cached_write){length, -1}, sizeof(struct cached_write));
    return disk->real->xTruncate(file, length);
}

static int sync_file(sqlite3_file *file, int flags)
{
    (void)flags;
    struct disk_file *disk = disk_of(file);
    if (fault_strikes("slow"))
        usleep(SLOW_MICROSECONDS);
    while (fault_strikes("stall"))
        usleep(STALL_POLL_MICROSECONDS);
    if (fault_strikes("sync")) {
        disk->cached.size = 0;
        return SQLITE_IOERR_FSYNC;
    }
    if (!fault_strikes("lie"))
        flush(disk);
    return SQLITE_OK;
}

static int close_file(sqlite3_file *file)
{
    struct disk_file *disk = disk_of(file);
    flush(disk);
    close(disk->platter);
    buffer_free(&disk->cached);
    return disk->real->xClose(file);
}

static void name_platter(char platter[FILENAME_MAX], const char *name)
{
    snprintf(platter, FILENAME_MAX, "%s.platter", name);
}

static int open_file(sqlite3_vfs *vfs, const char *name, sqlite3_file *file, int flags, int *got)
{
    (void)vfs;
    int status = real_vfs->xOpen(real_vfs, name, file, flags, got);
    if (status != SQLITE_OK || !name || !(flags & DURABLE_KINDS))
        return status;
    char platter[FILENAME_MAX];
    name_platter(platter, name);
    struct disk_file *disk = disk_of(file);
    *disk = (struct disk_file){.real = file->pMethods, .methods = *file->pMethods};
    disk->platter = open(platter, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    disk->methods.xWrite = write_file;
    disk->methods.xTruncate = truncate_file;
    disk->methods.xSync = sync_file;
    disk->methods.xClose = close_file;
    file->pMethods = &disk->methods;
    return SQLITE_OK;
}

static int delete_file(sqlite3_vfs *vfs, const char *name, int sync_folder)
{
    (void)vfs;
    char platter[FILENAME_MAX];
    name_platter(platter, name);
    unlink(platter);
    return real_vfs->xDelete(real_vfs, name, sync_folder);
}

__attribute__((constructor)) static void register_disk(void)
{
    static sqlite3_vfs vfs;
    real_vfs = sqlite3_vfs_find(NULL);
    vfs = *real_vfs;
    vfs.zName = "faulty";
    vfs.szOsFile += (int)sizeof(struct disk_file);
    vfs.xOpen = open_file;
    vfs.xDelete = delete_file;
    sqlite3_vfs_register(&vfs, true);
}
