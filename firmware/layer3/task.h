/* A task on a CP, from its descriptor to its completion. */
#pragma once
#include "threads.h"

typedef struct {
    bh_descriptor_t descriptor;
    bh_completion_t completion;
    volatile bool killed; /* Set while the task's thread waits. */
} task_t;

/* Takes a task up, from a descriptor in the mailbox. */
void task_accept(task_t *task, const volatile bh_descriptor_t *descriptor);

/* A level CP calls this once, before its first task on a partition. */
void survey_levels(void);

/* Each fills in the outcome and the times of `loaded` and `ran`. */
void run_partition_task(task_t *task);
void run_serial_task(task_t *task);

void send_up(const uint32_t message[BH_MESSAGE_WORDS]);

/* NULL unless the task's code has a header, and fits `memory_bytes` beside its arguments. */
const bh_code_header_t *task_code(const task_t *task, uint32_t memory_bytes);

/* A core's write call, and the way to its memory. */
typedef struct {
    uint32_t rank;
    uint32_t stream, address, length;
    uint32_t memory_bytes;
    uint32_t (*read_word)(const task_t *task, uint32_t rank, uint32_t offset);
} write_call_t;

/* Sends the text to the monitor, and gives what the call returns. */
uint32_t serve_write(const task_t *task, const write_call_t *call);
