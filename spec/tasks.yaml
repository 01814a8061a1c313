# What the monitor and the firmware tell each other about tasks that run on a CP, and what a
# high-level task asks of the firmware. generate.py explains the notation.
languages: [c]

constants:
  MAX_REGIONS: [9, "What a high-level task may reach in system memory: its operands and scratch."]
  SUBTASK_LOG_LENGTH: [256, "Sub-tasks that are recorded, of one high-level task."]
  ECALL_LEVELS: [0x400, "In a7, on the upper CP: gives the height of the task's box."]
  ECALL_START: [0x401, "Starts the subtask whose address is in a0."]
  ECALL_WAIT: [0x402, "Gives the level of a sub-task that has ended, or all ones if none is left."]
  ECALL_FETCH: [0x403, "Copies a2 bytes to a0 in the task's memory, from a1 in system memory."]
  ECALL_STORE: [0x404, "Copies a2 bytes from a0 in the task's memory, to a1 in system memory."]

enums:
  overstep:
    doc: What a high-level task asked for that it may not have. `trap_value` says which.
    prefix: OVERSTEP
    values:
      ENTRY: An entry that its `starts` does not list.
      BOX: Levels outside its box.
      BUSY: A level whose last sub-task it has not waited for.
      READ: System memory outside its arrays and scratch.
      WRITE: "The same, or an input, to write to."
      ADDRESS: An address outside its own memory.

records:
  cp_transfer:
    doc: >-
      What a serial task's lists hold in the place of a transfer, since a CP's memory is larger than
      DMA can address. The CP copies the rows itself; in system memory they have no gaps.
    words: TRANSFER_WORDS
    fields:
      offset: The first row's offset in the task's memory.
      system_address: As in a transfer.
      pitch: Bytes from one row to the next in the task's memory.
      row_bytes: Any number.
      rows: How many rows.
  subtask:
    doc: A high-level task's request to start a primitive.
    fields:
      entry: "Its place under `starts` in primitive.yaml, from 0."
      level: "The lowest level that it is to run on, counted from the box's."
      arrays: [uint32_t, "Where in system memory its arrays lie, in order.", MAX_OPERANDS]
      values: [bh_value_t, "Its real scalars, where its kernel finds them.", MAX_VALUES]
  subtask_array:
    doc: How one array of a sub-task gets into its partition, or out.
    fields:
      bytes: The array's size; 0 for an unused entry.
      is_output: Otherwise it is loaded.
      transfers: "The address of its list, made for an array at address 0."
      transfer_count: How many.
  subtask_plan:
    doc: An entry of `starts`, laid out by the monitor for a box of this width.
    fields:
      descriptor: [bh_descriptor_t, "Lacks the id, the place, the arguments and the lists."]
      arguments: [bh_arguments_t, Lacks the real scalars.]
      arrays: [bh_subtask_array_t, In the order of the parameters., MAX_OPERANDS]
      real_values: A bit for each value that the high-level task supplies.
      unused: Zero.
  subtask_record:
    doc: A sub-task that has ended.
    fields:
      entry: As in the request.
      level: Likewise.
      completion: [bh_completion_t, As its level CP sent it.]
  region:
    doc: Bytes of system memory.
    fields:
      address: The first.
      bytes: How many.
      is_writable: Otherwise they may only be read.
  commission:
    doc: >-
      All that a high-level task is given besides its box. Its descriptor's `loads` points here,
      and the upper CP writes the last three fields.
    fields:
      plans: The address of the subtask plans.
      plan_count: How many.
      desks: "The address of a block for each level, for its sub-task's arguments and lists."
      desk_bytes: The size of one.
      regions: [bh_region_t, "What the task and its sub-tasks may touch.", MAX_REGIONS]
      ended: How many sub-tasks have ended.
      failure: [bh_subtask_record_t, The first that did not succeed.]
      log: [bh_subtask_record_t, The first to end., SUBTASK_LOG_LENGTH]
