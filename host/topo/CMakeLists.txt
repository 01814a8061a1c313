bh_component(bh_topo SOURCES bh_graph_figures.c USES bh_base)
