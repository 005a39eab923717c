/* Loaded with LD_PRELOAD, this logs every change to the files under one folder, and every sync, so that disk.py can
 * take back what was not synced. It can also kill its process at a chosen one of those calls. Linux with glibc. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <signal.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))

/* disk.py has the same kinds and layouts. */
enum kind { WRITE, TRUNCATE, SYNC, CREATE, DELETE };
struct head {
    int64_t kind, offset, old_size, path_length, old_length, new_length;
};
struct countdown {
    int32_t calls;   /* The process is killed in place of the call that brings this to 0. */
    char ending[28]; /* Only calls on a path that ends like this are counted. */
};

static char *watched, *notes;
static int log_file;
static struct countdown *countdown;
/* Held across each call, so that the log has them in the order in which they took effect. */
static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;

static void need(int is_so, const char *what) {
    if (!is_so) {
        perror(what);
        abort();
    }
}

static int open_note(const char *name, int flags) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", notes, name);
    int file = REAL(open64)(path, flags | O_CLOEXEC);
    need(file >= 0, path);
    return file;
}

__attribute__((constructor)) static void begin(void) {
    need(getenv("POWER_CUT_WATCHED") && getenv("POWER_CUT_NOTES"), "POWER_CUT_WATCHED and POWER_CUT_NOTES");
    notes = strdup(getenv("POWER_CUT_NOTES"));
    log_file = open_note("log", O_WRONLY | O_APPEND);
    countdown = mmap(NULL, sizeof *countdown, PROT_READ | PROT_WRITE, MAP_SHARED, open_note("countdown", O_RDWR), 0);
    need(countdown != MAP_FAILED, "mmap");
    watched = strdup(getenv("POWER_CUT_WATCHED"));
}

static int is_watched(const char *path) {
    size_t length = watched ? strlen(watched) : 0;
    return length && strncmp(path, watched, length) == 0 && (path[length] == '/' || path[length] == '\0');
}

static int is_watched_file(int file, char path[PATH_MAX]) {
    char link[32];
    snprintf(link, sizeof link, "/proc/self/fd/%d", file);
    ssize_t length = readlink(link, path, PATH_MAX - 1);
    path[length < 0 ? 0 : length] = '\0';
    return is_watched(path);
}

static void take_turn(const char *path) {
    pthread_mutex_lock(&turn);
    size_t length = strlen(path), ending = strlen(countdown->ending);
    int is_counted = length >= ending && strcmp(path + length - ending, countdown->ending) == 0;
    if (is_counted && countdown->calls > 0 && --countdown->calls == 0) {
        usleep(3000); /* A disk takes its time, in which other threads may send an ack too soon. */
        raise(SIGKILL);
    }
}

static ssize_t end_turn(ssize_t result) {
    pthread_mutex_unlock(&turn);
    return result;
}

static void note(struct head head, const char *path, const void *old, const void *new) {
    head.path_length = strlen(path);
    struct iovec parts[] = {
        {&head, sizeof head}, {(void *)path, head.path_length}, {(void *)old, head.old_length}, {(void *)new, head.new_length},
    };
    ssize_t whole = sizeof head + head.path_length + head.old_length + head.new_length;
    need(writev(log_file, parts, 4) == whole, "the log");
}

/* With the bytes that it replaces, or cuts off. */
static void note_change(enum kind kind, int file, const char *path, off64_t offset, const void *new, size_t length) {
    struct stat64 status;
    need(fstat64(file, &status) == 0, path);
    int64_t rest = status.st_size > offset ? status.st_size - offset : 0;
    int64_t lost = kind == WRITE && (int64_t)length < rest ? (int64_t)length : rest;
    char *old = malloc(lost + 1);
    need(old && (lost == 0 || pread64(file, old, lost, offset) == lost), path);
    note((struct head){kind, offset, status.st_size, 0, lost, length}, path, old, new);
    free(old);
}

ssize_t pwrite64(int file, const void *data, size_t length, off64_t offset) {
    char path[PATH_MAX];
    if (!is_watched_file(file, path)) return REAL(pwrite64)(file, data, length, offset);
    take_turn(path);
    note_change(WRITE, file, path, offset, data, length);
    return end_turn(REAL(pwrite64)(file, data, length, offset));
}

ssize_t write(int file, const void *data, size_t length) {
    char path[PATH_MAX];
    if (!is_watched_file(file, path)) return REAL(write)(file, data, length);
    take_turn(path);
    off64_t offset = lseek64(file, 0, fcntl(file, F_GETFL) & O_APPEND ? SEEK_END : SEEK_CUR);
    note_change(WRITE, file, path, offset, data, length);
    return end_turn(REAL(write)(file, data, length));
}

int ftruncate64(int file, off64_t size) {
    char path[PATH_MAX];
    if (!is_watched_file(file, path)) return REAL(ftruncate64)(file, size);
    take_turn(path);
    note_change(TRUNCATE, file, path, size, NULL, 0);
    return end_turn(REAL(ftruncate64)(file, size));
}

static int sync_with(int (*real)(int), int file) {
    char path[PATH_MAX];
    if (!is_watched_file(file, path)) return real(file);
    take_turn(path);
    int result = real(file);
    if (result == 0) note((struct head){.kind = SYNC}, path, NULL, NULL);
    return end_turn(result);
}

int fsync(int file) { return sync_with(REAL(fsync), file); }

int fdatasync(int file) { return sync_with(REAL(fdatasync), file); }

int open64(const char *path, int flags, ...) {
    va_list rest;
    va_start(rest, flags);
    mode_t mode = flags & O_CREAT || (flags & O_TMPFILE) == O_TMPFILE ? va_arg(rest, mode_t) : 0;
    va_end(rest);
    if (!is_watched(path)) return REAL(open64)(path, flags, mode);
    if (flags & O_CREAT && access(path, F_OK) != 0) {
        take_turn(path);
        int file = REAL(open64)(path, flags, mode);
        if (file >= 0) note((struct head){.kind = CREATE}, path, NULL, NULL);
        return end_turn(file);
    }
    int file = REAL(open64)(path, flags & ~O_TRUNC, mode);
    if (file >= 0 && flags & O_TRUNC) need(ftruncate64(file, 0) == 0, path);
    return file;
}

int mkdir(const char *path, mode_t mode) {
    if (!is_watched(path)) return REAL(mkdir)(path, mode);
    take_turn(path);
    int result = REAL(mkdir)(path, mode);
    if (result == 0) note((struct head){.kind = CREATE}, path, NULL, NULL);
    return end_turn(result);
}

/* The file is kept among the notes, under the number of its inode. */
int unlink(const char *path) {
    struct stat64 status;
    if (!is_watched(path) || lstat64(path, &status) != 0) return REAL(unlink)(path);
    take_turn(path);
    char kept[PATH_MAX];
    snprintf(kept, sizeof kept, "%s/%lld.deleted", notes, (long long)status.st_ino);
    need(rename(path, kept) == 0, path);
    note((struct head){.kind = DELETE, .offset = status.st_ino}, path, NULL, NULL);
    return end_turn(0);
}

/* A program may use either name. They are one function where off_t has 64 bits. */
_Static_assert(sizeof(off_t) == sizeof(off64_t), "this needs a 64-bit system");
ssize_t pwrite(int, const void *, size_t, off_t) __attribute__((alias("pwrite64")));
int ftruncate(int, off_t) __attribute__((alias("ftruncate64")));
int open(const char *, int, ...) __attribute__((alias("open64")));
