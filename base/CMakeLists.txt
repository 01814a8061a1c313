bh_component(bh_base SOURCES bh_machine.c bh_status.c)
