bh_component(bh_language
  SOURCES bh_cycle.c bh_expand.c bh_expand_call.c bh_frame.c bh_parser.c bh_piece.c bh_program.c
          bh_resolve_calls.c bh_resolve_names.c bh_vectors.c
  USES bh_knowledge)
