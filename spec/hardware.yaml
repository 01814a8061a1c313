# What the RTL, the twin and the firmware must agree on. generate.py explains the notation.
languages: [c, systemverilog]

constants:
  NODE_BITS: [14, "A node's number is level x s^k + address, so a machine has up to 16,384."]
  MAX_LEVELS: [11, "The tallest machine that fits is BH(11,10,2)."]
  MAX_SLOTS: [8, Bus slots in a frame.]
  MAX_SPREAD: [4, "The largest s. The build option BANYAN_MAX_SPREAD raises it to 8."]
  MAX_QUEUE_DEPTH: [8, Flits in a router's input queue.]
  PATH_ENTRIES: [256, "A path table has a byte for each destination: the port, or 0 for the rule."]
  BUS_FANOUT: [16, Children of a bus stage.]
  LONG_OPERATION_FRAMES: [8, Division and square root; all else takes one frame.]
  PORT_LOCAL: [0, The router port of the tile's own PE.]
  PORT_CUBE: [1, Port PORT_CUBE + i flips address bit i.]
  PORT_BANYAN: [15, "Port PORT_BANYAN + 2d goes up and the next goes down, XORing a digit with d."]
  LOCAL_BASE: [0x80000000, "A PE's memory, and a CP's memory for tasks."]
  PE_MAX_BYTES: [0x10000, Also the size of a sequencer's code memory.]
  CP_TASK_BYTES: [0x40000, A CP's memory at LOCAL_BASE.]
  FIRMWARE_BASE: [0x10000000, A CP's memory for firmware; it starts here after reset.]
  FIRMWARE_BYTES: [0x10000, The size of that memory.]
  SYSTEM_BASE: [0x40000000, "System memory, as CPs, DMA and the monitor address it."]
  SYSTEM_BYTES: [0x40000000, The size of system memory.]
  MESSAGE_WORDS: [16, Every mailbox message has this size.]
  TRANSFER_WORDS: [5, The size of one entry of a DMA list.]
  LINE_DOWN_FULL: [0, "Interrupt line: the CP's mailbox holds a message for it."]
  LINE_UP_EMPTY: [1, "Interrupt line: the CP's mailbox has room for a message from it."]
  LINE_DONE: [2, "On a level CP, line LINE_DONE + slot: that context's command has ended."]
  LINE_LEVEL_UP_FULL: [2, "On the upper CP, this line + level: that CP has sent a message."]
  LINE_LEVEL_DOWN_EMPTY: [16, "On the upper CP, this line + level: that CP has room for one."]
  ECALL_WRITE: [64, "In a7, as on Linux."]
  ECALL_EXIT: [93, "In a7, as on Linux."]
  CSR_RANK: [0xCC0, The PE's number in its partition.]
  CSR_SIZE: [0xCC1, PEs in the partition.]
  CSR_SHAPE: [0xCC2, "The partition's shape, as a shape packet."]
  CSR_PE_KINDS: [0xCC8, "And those after it: the PE_KIND_WORDS words of the kinds' strap."]
  PE_KIND_WORDS: [6, "A strap of this size has a pe_kind packet for each level, from level 0 up."]
  FUNCT3_PUT: [0, "Custom-0, R4 format: rs1 is the address, rs2 the value and rs3 the rank."]
  FUNCT3_ADD: [1, "As FUNCT3_PUT, but adds."]
  FUNCT3_BARRIER: [2, Custom-0; the other fields are ignored.]
  FUNCT3_MEET: [3, "Custom-0: bits 22:20 are an operation, which takes a0 and returns in it."]
  FUNCT3_FORK: [4, "Custom-0: enters arm rs1 of a region."]
  ARM_BITS: [4, "A PE's path has a digit for each region that it is in: its arm, plus 1."]
  MAX_ARMS: [15, Arms of one region.]
  MAX_REGION_DEPTH: [4, Regions within each other.]

enums:
  core_status:
    doc: What a core is doing.
    bits: 3
    prefix: CORE
    values:
      IDLE: "Not started, halted, or ended with status 0."
      RUNNING: Executes when it is stepped.
      BARRIER: Waits for the rest of its partition.
      CALLING: Waits for its CP to serve an ecall.
      TRAPPED: Stopped for good; see its cause.
      FAILED: Ended with the non-zero status in a0.
      SLEEPING: A CP in wfi.
      MEETING: Waits at a reduction or a join.
  operation:
    doc: What PEs meet for. A reduction spans the PEs of one arm, and compares without sign.
    bits: 3
    prefix: OPERATION
    values:
      NONE: No meeting; answers combine by minimum.
      OR: The bits that some value has.
      AND: The bits that all values have.
      MINIMUM: The least value.
      MAXIMUM: The greatest value.
      SUM: "Their sum, modulo 2^32; it counts responders."
      PICK: "The lowest rank whose value is not zero, or all ones."
      JOIN: Leaves the innermost region, and is illegal outside any. It has no value.
  cause:
    doc: Why a core trapped. Numbers below 16 are RISC-V's.
    bits: 5
    prefix: CAUSE
    values:
      MISALIGNED_JUMP: [0, The target of a jump is not a multiple of 4.]
      FETCH_FAULT: [1, The pc left memory.]
      ILLEGAL: [2, No such instruction here.]
      BREAKPOINT: [3, ebreak.]
      MISALIGNED_LOAD: [4, The address is not a multiple of the size.]
      LOAD_FAULT: [5, Nothing is mapped at the address.]
      MISALIGNED_STORE: [6, The address is not a multiple of the size.]
      STORE_FAULT: [7, Nothing is mapped at the address.]
      ECALL: [8, "A task on a CP calls the firmware, or a PE makes a call that it does not know."]
      BAD_RANK: [24, A remote store names a rank outside the partition.]
      BAD_ARM: [25, "A fork names an arm beyond MAX_ARMS, or nests beyond MAX_REGION_DEPTH."]
      INTERRUPT: [31, An interrupt took a CP from its task back to the firmware.]
  word_kind:
    doc: What a word on a level bus asks of the PEs.
    bits: 5
    prefix: WORD
    values:
      NONE: The slot is empty.
      ENROL: >-
        PEs of the box in `data` join this slot. `address` has the box's height less one in its low
        byte, and the spare slots in its high byte.
      LEAVE: Leave the partition.
      PACE: "Spend `data` extra frames on each frame's work, or the level's own pace if that is more."
      START: "Run from `address`, with `data` in sp and fcsr cleared."
      HALT: Stop running.
      RESUME: Return `data` from an ecall.
      EXECUTE: PEs whose pc is `address` step the instruction in `data`.
      VOTE: Do nothing but answer.
      RELEASE: >-
        Ends the meeting of scope `address` and operation `bytes` with the result `data`. With
        neither, it ends the barrier.
      GO: "Fetch from local memory from now on (MIMD)."
      PAUSE: Stop fetching.
      WRITE: Store the `bytes` of `data` at `address`.
      READ: Answer with the word at `address`.
      PEEK: "Answer with register `address`: x0 to x31, or a PEEK value."
      FIND: Answer with the lowest rank whose core status is `data`.
      PATHS: [31, "Store `data` as the four entries at `address` of the router's path table."]
  access:
    doc: What an instruction asks of the memory around its core.
    bits: 3
    prefix: ACCESS
    values:
      NONE: Nothing.
      LOAD: Read a word.
      STORE: Write some bytes of a word.
      PUT: Write a word of another PE.
      ADD: Add to a word of another PE.
  peek:
    doc: What WORD_PEEK reads besides x0 to x31.
    bits: 6
    prefix: PEEK
    values:
      PC: [32, The pc.]
      CAUSE: [33, Why the core trapped.]
      TRAP_VALUE: [34, "The address, instruction or rank at fault."]
  command:
    doc: What a context is doing; writing one to CONTEXT_COMMAND starts it.
    bits: 3
    prefix: COMMAND
    values:
      NONE: Idle.
      WORD: Send one word and keep its answer.
      TRANSFER: Make the transfer that is in the registers.
      LIST: Make the transfers that are listed in system memory.
      SIMD: "Broadcast instructions until the PEs end or need the CP."
      MIMD: Let the PEs run until they end or need the CP.
  sequencer_state:
    doc: Where one stream of a sequencer is in its command.
    bits: 2
    prefix: SEQUENCER
    values:
      READY: Has sent nothing yet.
      STREAMING: Sends the next instruction in its next turn.
      VOTING: Waits for an answer that decides what comes next.
      ENDING: Waits for the answer that ends the command.
  dma_state:
    doc: Where a DMA engine is in its command.
    bits: 2
    prefix: DMA
    values:
      READY: Between transfers.
      FETCHING: Reads the next list entry.
      MOVING: Moves the data.
      DRAINING: Waits until the last word has landed.
  direction:
    doc: Where a transfer's data goes.
    bits: 3
    prefix: DIRECTION
    values:
      SCATTER: From system memory to one PE.
      BROADCAST: From system memory to every PE.
      GATHER: From one PE to system memory.
      CODE: From system memory to the sequencer's code memory.
      PATHS: From system memory to the path table of one PE's router.

packets:
  flit:
    doc: One remote store, on its way through the network.
    fields:
      data: [32, The value.]
      index: [14, The word of local memory.]
      node: [14, The destination.]
      add: [1, Add rather than overwrite.]
  bus_word:
    doc: What a level bus carries down in one cycle. All zero when empty.
    fields:
      data: [32, Depends on the kind.]
      address: [16, "An offset in local memory, for most kinds."]
      rank: [14, "The one PE that is meant, if `unicast`."]
      unicast: [1, Otherwise every PE in the slot is meant.]
      query: [1, The PEs that are meant must answer.]
      kind: [word_kind, What to do.]
      slot: [3, Whose word this is.]
      bytes: [4, Byte enables of a write.]
  answer:
    doc: >-
      What a level bus carries up in one cycle. Flags combine by OR. Values combine by their
      operation; of several meetings, that with the greatest scope and operation is heard, and none
      while a PE runs.
    fields:
      value: [32, "In a vote, a ballot or an operand; all ones from a PE that has neither."]
      valid: [1, All zero otherwise.]
      slot: [3, Whose answer this is.]
      running: [1, Some PE offers a pc.]
      barrier: [1, Some PE waits at a barrier.]
      attention: [1, Some PE has trapped or made an ecall.]
      failed: [1, Some PE has ended with a non-zero status.]
      traffic: [1, Some router holds a flit.]
      elsewhere: [1, Some PE runs in another of the partition's slots.]
      meeting: [1, Some PE waits at a reduction or a join.]
      operation: [operation, Of the meeting that is heard.]
      scope: [16, "The path of its PEs; at a join, all ones in each of the path's digits."]
  ballot:
    doc: A running PE's vote. The least wins, so deeper calls go first, then lower addresses.
    fields:
      address: [16, The pc's offset in local memory.]
      shallowness: [8, The call depth with its bits inverted.]
  request:
    doc: A read or write on a shared bus or a port of system memory. All zero when empty.
    fields:
      data: [32, What to write.]
      address: [32, "System memory takes any byte address; devices take whole words."]
      valid: [1, There is a request.]
      write: [1, Otherwise a read.]
      posted: [1, A write that wants no reply.]
      bytes: [4, "Byte enables of a write, counted from `address`."]
      slot: [3, Returned in the reply.]
  reply:
    doc: Follows a request by one cycle. All zero when empty.
    fields:
      data: [32, What was read.]
      valid: [1, There is a reply.]
      slot: [3, From the request.]
  box_corner:
    doc: A box without its height.
    fields:
      base: [14, The address bits that all members share.]
      free_mask: [14, The address bits in which they differ.]
      first_level: [4, The lowest level.]
  extent:
    doc: The buses that a partition holds.
    fields:
      levels: [16, "Its height, modulo 16."]
      spare_slots: [8, "A mask of the slots that it has besides its own, for SIMD streams."]
  shape:
    doc: What a kernel needs in order to embed a topology in its partition.
    fields:
      free_mask: [14, The address bits in which members differ.]
      first_level: [4, The lowest level.]
      levels: [4, The height.]
      dimensions: [4, How many address bits are free.]
      digit_bits: [2, log2(s).]
  straps:
    doc: The machine's size. Constant from reset on.
    fields:
      levels: [4, h.]
      dimensions: [4, "k x log2(s), the bits of an address."]
      digit_bits: [2, log2(s).]
      slots: [4, Cycles in a frame.]
      queue_depth: [4, Flits in a router's input queue.]
      checks_links: [1, "Links carry parity, and damaged flits are sent again."]
      testing: [1, "Routers serve the test ports instead of the PEs."]
  pe_kind:
    doc: The PEs of one level; all zero if the machine has no such level. Constant from reset on.
    fields:
      memory_kib: [12, "The memory of each, up to PE_MAX_BYTES."]
      pace: [4, "The least pace that they can keep: their frames per instruction, less one."]
  noise:
    doc: The errors on the links. Constant from reset on.
    fields:
      threshold: [32, This many of 2^32 transfers have one bit flipped.]
      seed: [32, Picks which.]
  transfer_target:
    doc: Word 0 of a transfer.
    fields:
      rank: [14, "The PE, when scattering or gathering."]
      direction: [direction, Where the data goes.]
  transfer_local:
    doc: Word 3 of a transfer. Both fields are multiples of 4.
    fields:
      offset: [16, The first row's offset in local memory.]
      pitch: [16, Bytes from one row to the next.]
  transfer_size:
    doc: Word 4 of a transfer. Neither field may be zero.
    fields:
      row_bytes: [17, Any number; only these bytes are written.]
      rows: [15, How many rows.]

registers:
  cp:
    doc: Every CP's own devices. Only firmware can reach them, and only by whole words.
    base: 0x20000000
    registers:
      ID: [0x00, "Read: the CP's level, or MAX_LEVELS on the upper CP."]
      LEVELS: [0x04, "Read: h."]
      CYCLE_LOW: [0x08, "Read: cycles since reset."]
      CYCLE_HIGH: [0x0C, "Read: their upper half."]
      PENDING: [0x10, "Read: the interrupt lines, which show levels and not edges."]
      ENABLED: [0x14, "Read and write: the lines that end wfi and interrupt a task."]
  mailbox:
    doc: >-
      A message each way between a CP and the master above it. The CP finds its own at this base;
      the monitor reaches the upper CP's at the same address of its bus.
    base: 0x20001000
    registers:
      DOWN: [0x00, MESSAGE_WORDS words for the CP. The master writes them.]
      UP: [0x40, MESSAGE_WORDS words for the master. The CP writes them.]
      DOWN_FULL: [0x80, The master writes to set it and the CP writes to clear it.]
      UP_FULL: [0x84, The CP writes to set it and the master writes to clear it.]
  context:
    doc: >-
      A level CP's sequencer and DMA engine for one slot. While a command runs, writes are ignored,
      except to STOP.
    base: 0x20002000
    stride: 0x100
    registers:
      COMMAND: [0x00, "Write a command to start it; reads as COMMAND_NONE once it has ended."]
      DONE: [0x04, "The interrupt: set when a command ends, cleared by any write here."]
      STOP: [0x08, A write ends a SIMD or MIMD command at its next vote.]
      CORNER: [0x0C, "The partition, as a box_corner packet."]
      EXTENT: [0x10, "The partition's height and spare slots, as an extent packet."]
      PACE: [0x14, "Extra frames per frame's work in SIMD mode; the PEs must have the same."]
      WORD_KIND: [0x18, The kind that COMMAND_WORD sends. WORD_ENROL takes its box from above.]
      WORD_RANK: [0x1C, "The PE that is meant, or all ones for every PE."]
      WORD_ADDRESS: [0x20, The word's address.]
      WORD_DATA: [0x24, The word's data.]
      ANSWER_VALUE: [0x28, "Read: the low word of the answer that ended the command."]
      ANSWER_FLAGS: [0x2C, "Read: its high word."]
      BROADCASTS: [0x30, "Read: instructions that the last SIMD command sent, modulo 2^32."]
      LIST_ADDRESS: [0x34, The next list entry in system memory.]
      LIST_COUNT: [0x38, Entries left.]
      REFUSED: [0x3C, "Read: the last command ended at a transfer that made no sense."]
      TRANSFER: [0x40, "TRANSFER_WORDS words: the transfer, laid out as a list entry."]
      PE_BYTES: [0x54, "What all members have, which bounds DMA. At most, and at reset, PE_MAX_BYTES."]
  shared_bus:
    doc: The level CPs' mailboxes, as the upper CP reaches them.
    base: 0x30000000
    stride: 0x100
    registers:
      MAILBOX: [0x00, The first of that level's mailbox registers.]
