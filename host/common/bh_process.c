#include "host/common/bh_process.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static int spawn(pid_t *child, const char *const *words, const char *log_path)
{
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    if (error)
        return error;
    if (log_path) {
        error = posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log_path,
                                                 O_WRONLY | O_CREAT | O_TRUNC, 0666);
        if (!error)
            error = posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    }
    if (!error)
        error = posix_spawnp(child, words[0], &actions, NULL, (char *const *)words, environ);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

bh_status_t bh_process_run(const char *const *words, const char *log_path, int *exit_status,
                           bh_error_t *err)
{
    pid_t child = 0;
    const int error = spawn(&child, words, log_path);
    if (error)
        return BH_FAIL(err, BH_ERR_INPUT, "cannot run %s: %s", words[0], strerror(error));
    int status;
    while (waitpid(child, &status, 0) < 0)
        if (errno != EINTR)
            return BH_FAIL(err, BH_ERR_INPUT, "cannot wait for %s: %s", words[0], strerror(errno));
    *exit_status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    return BH_OK;
}
