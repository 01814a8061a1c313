bh_component(bh_fpu SOURCES bh_fpu.c)
