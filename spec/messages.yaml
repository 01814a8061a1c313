# What the monitor and the firmware say to each other. generate.py explains the notation.
languages: [c]

constants:
  CODE_MAGIC: [0x31484E42, 'The first word of code in the knowledge base: "BNH1".']
  FIRMWARE_ID: [0xFFFFFFFF, "The id of text that the firmware itself wrote; its rank is CP_ID."]
  OUTPUT_BYTES: [40, Text that fits one output message.]

enums:
  message_kind:
    doc: The first word of every message.
    prefix: MESSAGE
    values:
      RUN: [1, "Down: a descriptor of a task for a partition."]
      RUN_ON_CP: [2, "Down: a descriptor of a task for the CP of `first_level` itself."]
      KILL: [3, "Down: the descriptor of a task that is to end early."]
      OUTPUT: [4, "Up: text that a core wrote."]
      COMPLETION: [5, "Up: a task has ended."]
      RUN_ON_UPPER_CP: [6, "Down: a descriptor of a high-level task, which directs its box."]
  mode:
    doc: Who runs a task's code, and how the instructions get there.
    prefix: MODE
    values:
      SIMD: The sequencer broadcasts them to the PEs.
      MIMD: Each PE fetches its own.
      SERIAL: A level CP runs the code itself.
      HIGH_LEVEL: "The upper CP runs it, and starts sub-tasks."
  outcome:
    doc: How a task ended.
    prefix: OUTCOME
    values:
      SUCCESS: Every core ended with status 0.
      FAILURE: A core ended with another status. Nothing was unloaded.
      TRAP: A core trapped. Nothing was unloaded.
      KILLED: The monitor asked for it.
      REFUSED: The code's header or a transfer made no sense.
      SUBTASK: A sub-task did not succeed; the high-level task's commission tells which and why.
      OVERSTEP: A high-level task asked for what is not its own; `cause` is an overstep.

records:
  descriptor:
    doc: A task, as it crosses the mailboxes. Addresses are in system memory.
    words: MESSAGE_WORDS
    fields:
      kind: A message kind.
      id: The monitor's name for the task; comes back in messages about it.
      first_level: The box's lowest level. Its CP runs the task.
      levels: [uint16_t, The box's height.]
      spare_slots: [uint16_t, "A mask of more slots on those levels, one for each further stream."]
      base: The address bits that the box's PEs share.
      free_mask: The address bits in which they differ.
      slot: The bus slot.
      mode: SIMD or MIMD.
      code: The address of a code header, or 0 to move data and run nothing.
      arguments: The address of a block that is copied to the top of every PE's memory.
      argument_bytes: Its size, a multiple of 16. The kernel starts with sp at the copy.
      loads: The address of the transfers to make before the kernel runs.
      load_count: How many.
      unloads: The address of the transfers to make after it.
      unload_count: How many.
  completion:
    doc: The end of a task. Its three phases follow one another without a gap.
    words: MESSAGE_WORDS
    fields:
      kind: MESSAGE_COMPLETION.
      id: From the descriptor.
      outcome: How it ended.
      rank: The lowest core that trapped or failed.
      cause: The trap's cause, or the failure's status.
      pc: Where it trapped.
      trap_value: The address, instruction or rank at fault.
      broadcasts: Instructions that the sequencer sent, modulo 2^32.
      started: [uint64_t, The cycle in which the level CP took the task up.]
      loaded: [uint64_t, "The cycle in which code, arguments and data were in place."]
      ran: [uint64_t, The cycle in which the kernel had ended.]
      ended: [uint64_t, The cycle in which the output was unloaded and the partition free.]
  output:
    doc: Part of what a core gave to the write call.
    words: MESSAGE_WORDS
    fields:
      kind: MESSAGE_OUTPUT.
      id: From the descriptor.
      rank: The core.
      stream: 1 for standard output, 2 for standard error.
      length: Bytes of text.
      text: [char, The bytes., OUTPUT_BYTES]
  code_header:
    doc: Leads a program in system memory. The image of local memory follows it.
    fields:
      magic: CODE_MAGIC.
      entry: The first pc.
      code_bytes: How much of the image the sequencer needs in SIMD mode.
      data_offset: From where on the PEs need the image in SIMD mode.
      image_bytes: The size of the image, a multiple of 4.
  transfer:
    doc: One entry of a DMA list. It moves a rectangle of bytes.
    words: TRANSFER_WORDS
    fields:
      target: [bh_transfer_target_t, The direction and the PE.]
      system_address: The first byte in system memory; any alignment.
      system_pitch: Bytes from one row to the next in system memory.
      local: [bh_transfer_local_t, Where the rows lie in the PE.]
      size: [bh_transfer_size_t, The rectangle.]
