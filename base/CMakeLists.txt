find_package(Threads REQUIRED GLOBAL)

bh_component(bh_base SOURCES bh_machine.c bh_pages.c bh_soundness.c bh_status.c bh_system_memory.c bh_workers.c
             USES Threads::Threads)
