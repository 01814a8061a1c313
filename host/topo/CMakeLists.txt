bh_component(bh_topo
  SOURCES bh_box_text.c bh_drawing.c bh_graph_figures.c bh_guest.c bh_guest_routes.c
  USES bh_base bh_paths)
