#include "api_layer/cli/view/file_watch.h"

#include "api_layer/cli/output/terminal.h"
#include "api_layer/cli/system/memory.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

static const struct timespec BETWEEN_LOOKS = {.tv_nsec = 150 * 1000 * 1000};

static struct stat look_at(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 ? status : (struct stat){0};
}

/* The time of the last change, unlike that of the last write, cannot be set back by a copy that keeps dates. */
static bool is_same(const struct stat *a, const struct stat *b)
{
    return a->st_ino == b->st_ino && a->st_size == b->st_size && a->st_ctim.tv_sec == b->st_ctim.tv_sec &&
           a->st_ctim.tv_nsec == b->st_ctim.tv_nsec;
}

static bool any_changed(FileWatch *watch)
{
    bool changed = false;
    pthread_mutex_lock(&watch->lock);
    for (size_t i = 0; i < watch->file_count; i++) {
        const struct stat now = look_at(watch->files[i].path);
        changed = changed || !is_same(&now, &watch->files[i].seen);
        watch->files[i].seen = now;
    }
    pthread_mutex_unlock(&watch->lock);
    return changed;
}

static void *keep_looking(void *user)
{
    FileWatch *watch = user;
    for (bool was_changing = false; atomic_load(&watch->running); nanosleep(&BETWEEN_LOOKS, NULL)) {
        const bool changing = any_changed(watch);
        if (was_changing && !changing) {
            atomic_store(&watch->saved, true);
            strata_canvas_wake(watch->engine);
        }
        was_changing = changing;
    }
    return NULL;
}

bool file_watch_start(FileWatch *watch, strata_engine *engine)
{
    *watch = (FileWatch){.engine = engine, .lock = PTHREAD_MUTEX_INITIALIZER, .running = true};
    const int error = pthread_create(&watch->thread, NULL, keep_looking, watch);
    if (error)
        atomic_store(&watch->running, false);
    return !error || terminal_fail("cannot start a thread for --watch: %s", strerror(error));
}

static void free_files(FileWatch *watch)
{
    for (size_t i = 0; i < watch->file_count; i++)
        free(watch->files[i].path);
    free(watch->files);
}

void file_watch_stop(FileWatch *watch)
{
    if (!atomic_exchange(&watch->running, false))
        return;
    pthread_join(watch->thread, NULL);
    free_files(watch);
}

void file_watch_follow(FileWatch *watch, const char *const *paths, size_t count)
{
    if (!atomic_load(&watch->running))
        return;
    WatchedFile *files = memory_array(count, sizeof *files);
    pthread_mutex_lock(&watch->lock);
    for (size_t i = 0; i < count; i++) {
        const bool known = i < watch->file_count && strcmp(watch->files[i].path, paths[i]) == 0;
        files[i] = (WatchedFile){memory_require(strdup(paths[i])), known ? watch->files[i].seen : look_at(paths[i])};
    }
    free_files(watch);
    watch->files = files;
    watch->file_count = count;
    pthread_mutex_unlock(&watch->lock);
}

bool file_watch_take(FileWatch *watch)
{
    return atomic_exchange(&watch->saved, false);
}
