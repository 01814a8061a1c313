#include "base/bh_system_memory.h"

#include <string.h>

#include "base/bh_bits.h"
#include "base/bh_pages.h"

/* An unaligned word may begin at the last byte. */
static const size_t allocated_bytes = (size_t)BH_SYSTEM_BYTES + 4096;

bool bh_system_memory_create(bh_system_memory_t *memory)
{
    *memory = (bh_system_memory_t){.bytes = bh_pages_allocate(allocated_bytes, BH_PAGES_DENSE)};
    return memory->bytes;
}

void bh_system_memory_destroy(bh_system_memory_t *memory)
{
    bh_pages_free(memory->bytes, allocated_bytes);
}

uint8_t *bh_system_memory_claim(bh_system_memory_t *memory, uint32_t address, size_t bytes)
{
    const size_t offset = bh_system_offset(address);
    if (memory->used < offset + bytes)
        memory->used = offset + bytes;
    return memory->bytes + offset;
}

void bh_system_memory_step(bh_system_memory_t *memory, const bh_request_t *requests,
                           bh_reply_t *replies, unsigned ports)
{
    for (unsigned port = 0; port < ports; port++) {
        const bh_request_t request = requests[port];
        replies[port] = (bh_reply_t){0};
        if (!request.valid || request.posted)
            continue;
        uint32_t data = 0;
        if (!request.write)
            memcpy(&data, memory->bytes + bh_system_offset(request.address), sizeof data);
        replies[port] = (bh_reply_t){.data = data, .valid = 1, .slot = request.slot};
    }
    for (unsigned port = 0; port < ports; port++) {
        const bh_request_t request = requests[port];
        if (!request.valid || !request.write)
            continue;
        uint8_t *word = bh_system_memory_claim(memory, request.address, sizeof(uint32_t));
        BH_FOR_EACH_BIT (byte, request.bytes)
            word[byte] = (uint8_t)((uint32_t)request.data >> 8 * byte);
    }
}
