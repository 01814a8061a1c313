/* One cooperative thread for each bus slot, so that a task reads as straight-line code although a
 * CP runs several. A thread gives up the CP only where it waits. */
#pragma once
#include "cp.h"

/* The thread of `slot` must have ended. It first runs in the next threads_run. */
void thread_start(uint32_t slot, void (*body)(uint32_t slot));

/* Called by a thread. */
void thread_wait_for(uint32_t lines);
void thread_yield(void);
void thread_sleep(void);

/* Ends that thread's thread_sleep, if it is in one. */
void thread_wake(uint32_t slot);

/* The lines that the CP's main loop waits for. */
void threads_also_await(uint32_t lines);

/* Those, and the lines that threads wait for. */
uint32_t threads_awaited_lines(void);

/* Runs each thread that can go on. True if one of them has yielded and wants to run again. */
bool threads_run(void);
