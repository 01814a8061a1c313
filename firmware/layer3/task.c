#include "task.h"

#include <stddef.h>

void task_accept(task_t *task, const volatile bh_descriptor_t *descriptor)
{
    const uint64_t started = current_cycle();
    copy_message((uint32_t)&task->descriptor, (uint32_t)descriptor);
    task->completion = (bh_completion_t){
        .kind = BH_MESSAGE_COMPLETION, .id = task->descriptor.id, .started = started};
    task->killed = false;
}

void send_up(const uint32_t message[BH_MESSAGE_WORDS])
{
    thread_wait_for(line(BH_LINE_UP_EMPTY));
    copy_message(BH_MAILBOX_BASE + BH_MAILBOX_UP, (uint32_t)message);
    mmio_write(BH_MAILBOX_BASE + BH_MAILBOX_UP_FULL, 1);
}

const bh_code_header_t *task_code(const task_t *task, uint32_t memory_bytes)
{
    const uint32_t address = task->descriptor.code, arguments = task->descriptor.argument_bytes;
    const bh_code_header_t *code = (const bh_code_header_t *)address;
    if (address % 4 || address - BH_SYSTEM_BASE > BH_SYSTEM_BYTES - sizeof *code ||
        code->magic != BH_CODE_MAGIC || arguments > memory_bytes ||
        code->image_bytes > memory_bytes - arguments)
        return NULL;
    return code;
}

uint32_t serve_write(const task_t *task, const write_call_t *call)
{
    enum { BAD_FILE = 9, BAD_ADDRESS = 14 }; /* Linux's numbers. */
    const uint32_t start = call->address - BH_LOCAL_BASE, end = start + call->length;
    if (call->stream != 1 && call->stream != 2)
        return -BAD_FILE;
    if (call->length && (start >= call->memory_bytes || call->length > call->memory_bytes - start))
        return -BAD_ADDRESS;

    bh_output_t output = {.kind = BH_MESSAGE_OUTPUT,
                          .id = task->descriptor.id,
                          .rank = call->rank,
                          .stream = call->stream};
    uint32_t word = 0;
    for (uint32_t offset = start; offset != end; offset++) {
        if (offset == start || offset % 4 == 0)
            word = call->read_word(task, call->rank, offset & ~3U);
        output.text[output.length++] = (char)(word >> 8 * (offset % 4));
        if (output.length == BH_OUTPUT_BYTES || offset + 1 == end) {
            send_up(output.words);
            output.length = 0;
        }
    }
    return call->length;
}
