"""The rows of the table of speeds. Each function measures its rows once."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from PIL import Image

import workloads
from runs import pes_of, require

MIB = 1 << 20
EDGES = workloads.ROOT / "examples/edges.ban"

# A 256-node cube with BookSim's shortest router pipeline, and queues as deep as ours.
BOOKSIM_SETTINGS = """
topology = mesh; k = 2; n = 8; routing_function = dim_order;
router = iq; num_vcs = 1; vc_buf_size = 4; wait_for_tail_credit = 0;
routing_delay = 0; vc_alloc_delay = 1; sw_alloc_delay = 1; speculative = 1;
st_prepare_delay = 0; st_final_delay = 1; credit_delay = 0;
vc_allocator = piggyback; sw_allocator = islip; alloc_iters = 1;
input_speedup = 1; output_speedup = 1; internal_speedup = 1.0;
traffic = uniform; packet_size = 1; injection_process = bernoulli; injection_rate = 0.1;
sim_type = latency; warmup_periods = 1; max_samples = 4;
stopping_thres = 0.0; acc_stopping_thres = 0.0; seed = 1;
"""


@dataclass
class Figure:
    measure: str
    value: float
    unit: str
    at_least: float | None = None
    at_most: float | None = None


class Round:
    """One pass over the rows, with its own measurement of the yardstick."""

    def __init__(self, runner, tiny, booksim):
        self.runner, self.tiny, self.booksim = runner, tiny, booksim
        self.small = (1, 1, 2) if tiny else (4, 5, 2)
        self.medium = (2, 1, 2) if tiny else (4, 8, 2)
        self.large = (2, 2, 2) if tiny else (5, 11, 2)
        self.largest = (1, 3, 2) if tiny else (1, 14, 2)

    def run(self, make, repeats, machine=None, **options):
        machine = machine or self.medium
        workload = make(pes_of(machine), 1 if self.tiny else repeats)
        return self.runner.workload(workload, machine, **options)

    @cached_property
    def convolution(self):
        return self.run(workloads.integer_convolution, 100)

    @cached_property
    def q(self):
        """QEMU's instructions per second. The twin counts them, on the same code and data."""
        workload = workloads.integer_convolution(pes_of(self.medium), 1 if self.tiny else 100)
        return self.convolution.instructions / self.runner.qemu_seconds(workload)

    def in_q(self, measure, run, target):
        return [Figure(measure, run.instructions / run.cpu / self.q, "Q", at_least=target)]


def qemu(round):
    return [Figure("Q: QEMU, integer convolution", round.q / 1e9, "G instructions/s")]


def simd_integer(round):
    return round.in_q("Twin, SIMD, integer convolution", round.convolution, 2)


def simd_float(round):
    run = round.run(workloads.float_convolution, 100)
    return round.in_q("Twin, SIMD, float32 convolution", run, 1)


def union_find(round):
    return round.in_q("Twin, SIMD, union-find", round.run(workloads.union_find, 10), 0.4)


def hough(round):
    return round.in_q("Twin, SIMD, Hough voting", round.run(workloads.hough, 2), 0.15)


def mimd_integer(round):
    run = round.run(workloads.integer_convolution, 50, mode="mimd")
    return round.in_q("Twin, MIMD, integer convolution", run, 1)


def mimd_sorts(round):
    run = round.run(workloads.sorts, 2, mode="mimd")
    return round.in_q("Twin, MIMD, different control flow on each PE", run, 0.1)


def booksim_speed(round):
    """Router-cycles per second between a short and a long run, which leaves out its set-up."""
    settings = round.runner.folder / "booksim.cfg"
    settings.write_text(BOOKSIM_SETTINGS)

    def run(period):
        # BookSim ends a stable run with status 255.
        done = round.runner.command([round.booksim, settings, f"sample_period={period}"],
                                    statuses=(255,))
        return int(re.search(rb"Time taken is (\d+) cycles", done.out)[1]), done.cpu

    (few, short), (many, long) = run(50), run(550)
    return 256 * (many - few) / (long - short)


def network(round):
    run = round.runner.figures("run_traffic", 1000 if round.tiny else 200000)
    require(run.wrong_nodes == 0, f"{run.wrong_nodes} nodes did not get what was sent to them")
    require(0.09 < run.injected / run.router_cycles < 0.11, "the traffic's rate is not 0.1")
    speed = run.router_cycles / run.cpu
    figures = [Figure("Twin, network alone", speed / 1e6, "M router-cycles/s")]
    if round.booksim:
        figures.append(Figure("The same against BookSim 2", speed / booksim_speed(round), "x",
                              at_least=150))
    return figures


def edges(round):
    runner, photo, result = round.runner, workloads.PHOTO, round.runner.folder / "edges.png"
    if round.tiny:
        photo = runner.folder / "crop.png"
        Image.fromarray(workloads.photo()[90:100, 200:212]).save(photo)
    right = workloads.edge_map(np.array(Image.open(photo)))

    def run(engine, report):
        result.unlink(missing_ok=True)
        done = runner.banyan("run", EDGES, "-i", f"photo={photo}", "-o", f"edges={result}",
                             "--machine", ",".join(map(str, round.small)), "--engine", engine,
                             report=report)
        require(np.array_equal(Image.open(result), right), f"{engine} found the wrong edges")
        return done

    # A report costs the twin a hash of every memory, so the timed runs go without.
    twin = np.median([run("csim", report=False).cpu for _ in range(5)])
    rtl = run("rtl", report=True)
    require(rtl.report["state_hash"] == run("csim", report=True).report["state_hash"],
            "the edge program leaves different states on the twin and the RTL")
    return [
        Figure("Edge program, whole command, twin", 1000 * twin, "ms"),
        Figure("The same in QEMU's time", twin * round.q / 1e6, "M instructions", at_most=100),
        Figure("The same against the RTL", rtl.cpu / twin, "x", at_least=200),
    ]


def rtl(round):
    def speed(slots):
        options = {"machine": round.small, "mode": "mimd", "slots": slots}
        run = round.run(workloads.integer_convolution, 1, engine="rtl", **options)
        twin = round.run(workloads.integer_convolution, 1, **options)
        require(run.state_hash == twin.state_hash, "the RTL and the twin end in different states")
        return pes_of(round.small) * run.cycles / run.cpu / round.q * 2000

    return [Figure("RTL, 128 busy tiles, tile-cycles/s", speed(4), "Q/2,000", at_least=1),
            Figure("The same with one slot: an instruction in every cycle", speed(1), "Q/2,000")]


def large_machine(round):
    large, medium = round.run(workloads.integer_convolution, 20, round.large), round.convolution
    cost = (large.cpu / large.instructions) / (medium.cpu / medium.instructions)
    return [Figure("Twin, cost of an instruction, 10,240 PEs against 1,024", cost, "x",
                   at_most=1.5)]


def second_thread(round, name, make, repeats, **options):
    one, two = (round.run(make, repeats, threads=threads, **options) for threads in (1, 2))
    require(one.state_hash == two.state_hash, f"a second thread changes the {name}'s state")
    return [Figure(f"Two threads against one, {name}", one.wall / two.wall, "x", at_least=1.6)]


def twin_threads(round):
    return second_thread(round, "twin", workloads.integer_convolution, 200)


def rtl_threads(round):
    def strip(pes, repeats):
        return workloads.integer_convolution(pes, repeats, rows=2)

    return second_thread(round, "RTL", strip, 1, engine="rtl")


def allowed_bytes(machine, pe_kib, array_bytes=0):
    """The bound on peak memory. The CPs' memories are left out, which only tightens it."""
    return 1.25 * (pes_of(machine) * pe_kib * 1024 + array_bytes) + 100 * MIB


def memory(round):
    figures = []
    # A page of the twin holds a word of many PEs, and a page of the RTL many words of one.
    for engine, name, stride in ("csim", "twin", 1), ("rtl", "RTL", 512):
        for machine, pe_kib in (round.large, 64), (round.largest, 16):
            pes = pes_of(machine)
            run = round.runner.workload(workloads.fill(pes, stride), machine, engine,
                                        pe_kib=pe_kib, memory=True)
            figures.append(Figure(
                f"Peak memory, {name}, {pes:,} full PEs of {pe_kib} KiB", run.peak / MIB, "MiB",
                at_most=allowed_bytes(machine, pe_kib) / MIB))
    return figures


ROWS = {row.__name__.replace("_", "-"): row for row in (
    qemu, simd_integer, simd_float, union_find, hough, mimd_integer, mimd_sorts, network, edges,
    rtl, large_machine, twin_threads, rtl_threads, memory)}
