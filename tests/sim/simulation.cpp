#include "tests/sim/simulation.h"

#include "tests/support/workspace.h"

namespace bh_test
{
namespace
{

bh_error_t err;

void Check(bh_status_t status)
{
    if (status != BH_OK)
        throw Failure(status, err);
}

} // namespace

Simulation::Simulation(const bh_engine_options_t &options)
{
    bh_driver_options_t all = {.engine = options, .max_cycles = 100000000, .user = this};
    all.on_line = [](void *user, const bh_line_t *line) {
        static_cast<Simulation *>(user)->output.append(line->text, line->length);
    };
    all.on_mailbox_word = [](void *user, uint32_t word) {
        static_cast<Simulation *>(user)->mailbox_words.push_back(word);
    };
    Check(bh_driver_create(&driver, &all, &err));
}

Simulation::~Simulation()
{
    bh_driver_destroy(driver);
}

uint32_t Simulation::Store(const void *data, size_t bytes)
{
    uint32_t address = 0;
    Check(bh_driver_allocate(driver, bytes, &address, &err));
    bh_driver_write(driver, address, data, bytes);
    return address;
}

uint32_t Simulation::Install(const std::vector<uint32_t> &image)
{
    const uint32_t bytes = image.size() * 4;
    const bh_code_t code = {{BH_CODE_MAGIC, BH_LOCAL_BASE, bytes, 0, bytes},
                            reinterpret_cast<uint8_t *>(const_cast<uint32_t *>(image.data()))};
    uint32_t address = 0;
    Check(bh_driver_install(driver, &code, &address, &err));
    return address;
}

uint32_t Simulation::Compile(const std::string &c_source)
{
    const Workspace workspace;
    workspace.Write("program.c", "#include <bh_kernel.h>\n#include <stdio.h>\n" + c_source);
    const std::string runtime = BuildPath("share/banyan/runtime");
    const Outcome compiled = workspace.Run(
        {"riscv64-unknown-elf-gcc", "@" + runtime + "/program.flags", "-I" + runtime + "/include",
         "-L" + runtime, "program.c", "-o", "program.elf"});
    if (compiled.status != 0)
        throw std::runtime_error(compiled.err);
    bh_code_t code;
    Check(bh_code_read(&code, workspace.Path("program.elf").c_str(), BH_PE_MAX_BYTES, &err));
    code.header.data_offset = 0;
    uint32_t address = 0;
    const bh_status_t status = bh_driver_install(driver, &code, &address, &err);
    bh_code_release(&code);
    Check(status);
    return address;
}

bh_descriptor_t Simulation::Task(uint32_t code, bh_mode_t mode, bh_box_t box, uint32_t slot)
{
    if (box.levels == 0)
        box = bh_box_whole(&Engine()->machine);
    return {{.kind = BH_MESSAGE_RUN,
             .id = next_id_++,
             .first_level = box.first_level,
             .levels = uint16_t(box.levels),
             .base = box.base,
             .free_mask = box.free_mask,
             .slot = slot,
             .mode = mode,
             .code = code}};
}

void Simulation::Submit(const bh_descriptor_t &task)
{
    Check(bh_driver_submit(driver, &task, &err));
}

bh_driver_event_t Simulation::Wait(uint64_t until)
{
    bh_driver_event_t event;
    Check(bh_driver_wait(driver, until, &event, &err));
    return event;
}

bh_driver_event_t Simulation::Run(const bh_descriptor_t &task)
{
    Submit(task);
    return Wait();
}

bh_totals_t Simulation::Finish()
{
    bh_totals_t totals;
    Check(bh_driver_finish(driver, true, &totals, &err));
    return totals;
}

uint64_t Simulation::Inspect(bh_block_kind_t block, uint32_t instance, const char *name,
                             uint32_t element)
{
    return bh_inspect(Engine(), block, instance, name, element);
}

} // namespace bh_test
