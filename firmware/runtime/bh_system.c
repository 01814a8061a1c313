/* The system calls that picolibc expects. */
#include <errno.h>
#include <signal.h>
#include <unistd.h>

#include "bh_ecall.h"

enum { STACK_MARGIN_BYTES = 2048, SIGNALLED = 128 };

extern char __heap_start[];
char *bh_heap_top = __heap_start; /* The host finds it by name, to check the stack against. */

/* Weak, so that a program which prints nothing carries no console. */
__attribute__((weak)) void bh_console_flush(void);

void _exit(int status)
{
    if (bh_console_flush)
        bh_console_flush();
    bh_ecall(BH_ECALL_EXIT, (uint32_t)status, 0, 0);
    __builtin_unreachable();
}

ssize_t write(int stream, const void *bytes, size_t count)
{
    return bh_ecall(BH_ECALL_WRITE, (uint32_t)stream, (uint32_t)bytes, count);
}

/* Memory's size is not known when linking, so the heap grows until it nears the stack. */
void *sbrk(ptrdiff_t bytes)
{
    const char *limit = (char *)__builtin_frame_address(0) - STACK_MARGIN_BYTES;
    if (bytes > limit - bh_heap_top || bytes < __heap_start - bh_heap_top) {
        errno = ENOMEM;
        return (void *)-1;
    }
    bh_heap_top += bytes;
    return bh_heap_top - bytes;
}

/* abort and assert end a program through these two. */
pid_t getpid(void)
{
    return 1;
}

int kill(pid_t process, int signal_number)
{
    (void)process;
    _exit(SIGNALLED + signal_number);
}
