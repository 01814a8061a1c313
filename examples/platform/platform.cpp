// A virtual platform: a camera fills a memory with frames, and a processor has the machine find
// what moved in them. docs/systemc.md says how to build it.
//
//   platform motion.elf FRAMES.raw MOTION.raw [rtl]
#include <sim/systemc/bh_sc_machine.h>

#include <iostream>

#include "devices.h"

using namespace sc_core;

constexpr uint32_t kDimensions = 3, kPes = 1 << kDimensions, kStripBytes = FRAME_BYTES / kPes;

// Where the processor puts things in the machine's system memory.
constexpr uint32_t kEarlier = BH_SYSTEM_BASE, kLater = kEarlier + FRAME_BYTES;
constexpr uint32_t kMotion = kLater + FRAME_BYTES, kLists = kMotion + FRAME_BYTES;
constexpr uint32_t kCode = kLists + 3 * kPes * sizeof(bh_transfer_t);

// Takes the monitor's part.
struct Processor : sc_module {
    tlm_utils::simple_initiator_socket<Processor> memory{"memory"}, machine{"machine"};
    sc_fifo_in<bool> frames{"frames"};
    sc_in<bool> interrupt{"interrupt"};
    bh_code_t code{};
    std::ofstream results;

    SC_CTOR(Processor) { SC_THREAD(Run); }

    void Write(uint32_t address, void *data, size_t bytes)
    {
        Transfer(machine, tlm::TLM_WRITE_COMMAND, address, data, bytes);
    }

    void Signal(uint32_t flag)
    {
        uint32_t any = 1;
        Write(BH_MAILBOX_BASE + flag, &any, sizeof any);
    }

    // Installs the kernel, and DMA lists that deal out two frames in strips and gather the result.
    bh_descriptor_t Prepare()
    {
        Write(kCode, &code.header, sizeof code.header);
        Write(kCode + sizeof code.header, code.image, code.header.image_bytes);
        bh_transfer_t lists[3][kPes] = {};
        const uint32_t offsets[3] = {EARLIER_AT, LATER_AT, MOTION_AT};
        for (uint32_t array = 0; array < 3; array++) {
            for (uint32_t rank = 0; rank < kPes; rank++) {
                bh_transfer_t &strip = lists[array][rank];
                strip.target.rank = rank;
                strip.target.direction = array < 2 ? BH_DIRECTION_SCATTER : BH_DIRECTION_GATHER;
                strip.system_address = kEarlier + array * FRAME_BYTES + rank * kStripBytes;
                strip.local.offset = offsets[array];
                strip.size.row_bytes = kStripBytes;
                strip.size.rows = 1;
            }
        }
        Write(kLists, lists, sizeof lists);

        bh_descriptor_t task{};
        task.kind = BH_MESSAGE_RUN;
        task.levels = 1;
        task.free_mask = kPes - 1;
        task.mode = BH_MODE_SIMD;
        task.code = kCode;
        task.loads = kLists;
        task.load_count = 2 * kPes;
        task.unloads = kLists + 2 * sizeof lists[0];
        task.unload_count = kPes;
        return task;
    }

    bh_completion_t Execute(bh_descriptor_t task)
    {
        Write(BH_MAILBOX_BASE + BH_MAILBOX_DOWN, task.words, sizeof task.words);
        Signal(BH_MAILBOX_DOWN_FULL);
        wait(interrupt.posedge_event());
        bh_completion_t end;
        Transfer(machine, tlm::TLM_READ_COMMAND, BH_MAILBOX_BASE + BH_MAILBOX_UP, end.words,
                 sizeof end.words);
        Signal(BH_MAILBOX_UP_FULL);
        if (end.kind != BH_MESSAGE_COMPLETION || end.outcome != BH_OUTCOME_SUCCESS)
            SC_REPORT_ERROR("/platform", "the kernel failed");
        return end;
    }

    void Run()
    {
        const bh_descriptor_t task = Prepare();
        char pixels[FRAME_BYTES];
        for (unsigned frame = 0; frames.read(); frame++) {
            // The kernel does not mind which of the two is the earlier.
            Transfer(memory, tlm::TLM_READ_COMMAND, Memory::FrameAt(frame), pixels, sizeof pixels);
            Write(frame % 2 ? kLater : kEarlier, pixels, sizeof pixels);
            if (frame == 0)
                continue;
            const bh_completion_t end = Execute(task);
            Transfer(machine, tlm::TLM_READ_COMMAND, kMotion, pixels, sizeof pixels);
            results.write(pixels, sizeof pixels);
            std::cout << "frame " << frame << ": " << end.ended - end.started << " cycles, done at "
                      << sc_time_stamp() << '\n';
        }
        sc_stop();
    }
};

int sc_main(int argc, char **argv)
{
    if (argc < 4) {
        std::cerr << "usage: platform motion.elf FRAMES.raw MOTION.raw [rtl]\n";
        return 2;
    }
    bh_engine_options_t options{};
    options.machine = bh_machine_of(1, kDimensions, 2);
    options.kind = argc > 4 ? BH_ENGINE_RTL : BH_ENGINE_CSIM;

    bh::Machine machine("machine", options);
    Memory memory("memory");
    Camera camera("camera");
    Processor processor("processor");
    sc_clock clock("clock", 10, SC_NS);
    sc_signal<bool> interrupt("interrupt");
    sc_fifo<bool> frames("frames", Memory::kFrames - 2);
    machine.clock(clock);
    machine.interrupt(interrupt);
    camera.socket.bind(memory.socket);
    camera.frames(frames);
    processor.memory.bind(memory.socket);
    processor.machine.bind(machine.socket);
    processor.frames(frames);
    processor.interrupt(interrupt);

    bh_error_t err;
    if (bh_code_read(&processor.code, argv[1], EARLIER_AT, &err) != BH_OK) {
        std::cerr << err.message << '\n';
        return 2;
    }
    camera.film.open(argv[2], std::ios::binary);
    if (camera.film)
        processor.results.open(argv[3], std::ios::binary);
    if (processor.results.is_open())
        sc_start();
    bh_code_release(&processor.code);
    if (processor.results.is_open() && processor.results.flush())
        return 0;
    std::cerr << "cannot " << (camera.film.is_open() ? "write " : "read ")
              << argv[camera.film.is_open() ? 3 : 2] << '\n';
    return 2;
}
