"""The tables about scale. Each function runs its programs once, and gives heads and lines."""

import json

import numpy as np

import workloads
from rows import EDGES, MIB, allowed_bytes
from runs import number, pes_of, require

# How to call a primitive on the photo, where `(photo, result)` will not do.
ARGUMENTS = {
    "Associative-Search": "photo, 255, result",
    "Hyper-Pyramid": "photo, 4, result",
    "Take": "ramp, corner, result",
    "Shortest-Paths": "corner, 0, result",
    "Convolution": "photo, kernel, result",
    "Get-Window": "photo, 3, result",
    "Image-Pyramid": "photo, 2, result",
    "Inner-Product": "photo, photo, result",
    "Matrix-Multiply": "photo, photo, result",
    "Threshold": "photo, 128, result",
    "Vector-Add": "photo, photo, result",
    # For these a grey photo is too large, or makes no sense.
    "Broadcast": "corner, result",
    "Hough-Transform": "edges, result",
    "Connected-Components": "bright, result",
    "Image-K-Curvature": "bright, result",
    "Solve": "matrix, vector, result",
    "Matrix-Inverse": "matrix, result",
    "LU-Decomposition": "matrix, result, upper, rows",
    "Eigen": "matrix, values, result",
    "Tridiagonal-Reduction": "matrix, diagonal, beside, result",
    "Form-Q": "small, result",
    "QR-Iteration": "vector, vector, matrix, values, result",
    "Modal-Matching": "points, moved, result",
    "Proximity-Matrix": "points, result",
    "Align-Modes": "rising, matrix, rising, matrix, first, result",
    "Matrix-Correlation": "matrix, matrix, result",
    "Mutual-Maxima": "matrix, result",
    "Outline-Points": "bright, result",
    "Draw-Pairs": "photo, photo, points, moved, pairs, result",
}

# These make sense only on a scene, where docs/recognition.md measures them.
OF_THE_SCENE = {"Corner-Detection", "Rectangle-Generation", "Graph-Matching", "Rectangle-Search",
                "Top-Down-Probe", "Draw-Rectangles"}


def mosaic(side):
    """The photo, repeated with a period that gives no two PEs the same tile."""
    crop = workloads.photo()[:509, :503]
    return np.tile(crop, (side // 503 + 1,) * 2)[:side, :side]


def run_program(round, machine, program, inputs, output, *options):
    """Two runs: a report costs a hash of every memory, so the timed run goes without."""
    folder = round.runner.folder
    words = ["run", program, "--machine", ",".join(map(str, machine)), *options,
             "-o", f"{output}={folder / 'result.npy'}"]
    for name, array in inputs.items():
        np.save(folder / f"{name}.npy", array)
        words += ["-i", f"{name}={folder / name}.npy"]
    report = round.runner.banyan(*words, report=True).report
    (folder / "result.npy").unlink()
    done = round.runner.banyan(*words, memory=True)
    done.report, done.result = report, np.load(folder / "result.npy")
    return done


def run_call(round, machine, call, inputs):
    program = round.runner.folder / "call.ban"
    program.write_text(call + ";\n")
    return run_program(round, machine, program, inputs, "result")


def run_edges(round, machine, image, *options):
    done = run_program(round, machine, EDGES, {"photo": image}, "edges", *options)
    require(np.array_equal(done.result, workloads.edge_map(image)), "the edges are wrong")
    require(f"total = {done.result.sum()}\n".encode() in done.out, "the edges' sum is wrong")
    return done


def run_fft(round, machine, image):
    done = run_call(round, machine, "FFT-2D(photo, result)", {"photo": image})
    right = np.fft.fft2(image)
    require(np.linalg.norm(done.result - right) < 1e-6 * np.linalg.norm(right), "FFT-2D is wrong")
    return done


def full_size(round):
    machine, edge_side, fft_side = round.large, *((40, 16) if round.tiny else (4096, 1024))

    def line(name, done, array_bytes):
        pes = max(task["pes"] for task in done.report["tasks"])
        return [name, f"{pes:,}", f"{done.report['cycles']:,}",
                number(done.report["pe_instructions"] / 1e6), number(done.cpu),
                number(done.peak / MIB), number(allowed_bytes(machine, 64, array_bytes) / MIB)]

    edges = run_edges(round, machine, mosaic(edge_side), "--pes", pes_of(machine))
    fft = run_fft(round, machine, mosaic(fft_side))
    both = round.runner.workload(workloads.exchange(pes_of(machine), 1), machine, "lockstep",
                                 memory=True)
    return (["Run", "PEs", "Cycles", "M PE instructions", "Host s", "Peak MiB", "Allowed MiB"], [
        line(f"Edge program, {edge_side} x {edge_side}", edges, 2 * edge_side**2),
        line(f"FFT-2D, {fft_side} x {fft_side}", fft, 9 * fft_side**2),
        ["In lockstep, each PE adds into four others", f"{pes_of(machine):,}", f"{both.cycles:,}",
         number(both.instructions / 1e6), number(both.cpu), number(both.peak / MIB),
         number(2 * allowed_bytes(machine, 64) / MIB)]])


def scaling(round):
    image = mosaic(40) if round.tiny else workloads.photo()
    lines = []
    for pes in (2, 8) if round.tiny else (64, 128, 256, 512, 1024, 2048, 4096, 10240):
        done = run_edges(round, round.large, image, "--pes", pes, "--network", "mesh")
        tasks = done.report["tasks"] + done.report["moves"]
        run = sum(task["run_cycles"] for task in done.report["tasks"])
        moving = sum(task["end"] - task["start"] for task in tasks) - run
        lines.append([f"{pes:,}", f"{done.report['cycles']:,}", f"{run:,}", f"{moving:,}",
                      f"{moving / (run + moving):.0%}"])
    return ["PEs", "Cycles", "Running", "Loading and unloading", "Their share"], lines


def growth(round):
    small, large = (20, 63) if round.tiny else (1024, 3238)
    lines = []
    for machine in round.small, round.medium:
        a, b = (run_edges(round, machine, mosaic(side)) for side in (small, large))
        work = b.report["pe_instructions"] / a.report["pe_instructions"]
        lines.append([f"{pes_of(machine):,}", f"{number(work)} x",
                      f"{number(a.cpu)} to {number(b.cpu)} ({number(b.cpu / a.cpu)} x)",
                      f"{number(a.peak / MIB)} to {number(b.peak / MIB)} "
                      f"({number(b.peak / a.peak)} x)"])
    return ["PEs", "PE instructions", "Host s", "Peak MiB"], lines


def photo_inputs(photo):
    corner = photo[:128, :128]
    points = np.argwhere(workloads.edge_map(photo))[::100].astype(np.float32)
    matrix = (corner / 255 + corner.T / 255 + len(corner) * np.eye(len(corner))).astype(np.float32)
    return {"photo": photo, "corner": corner, "bright": (photo > 128).astype(np.uint8),
            "edges": workloads.edge_map(photo), "kernel": workloads.WEIGHTS.astype(np.float32),
            "small": matrix / len(matrix),
            "matrix": matrix, "vector": matrix[0], "points": points, "moved": points[::-1] + 5,
            "rising": np.sort(matrix[0]), "pairs": np.arange(len(points), dtype=np.int32),
            "ramp": np.arange(256, dtype=np.uint8)}


def primitives(round):
    names = [entry["name"] for entry in json.loads(round.runner.banyan("kb", "list", "--json").out)]
    arrays = photo_inputs(workloads.photo()[:16, :16] if round.tiny else workloads.photo())
    lines = []
    for name in ("Convolution", "Summing") if round.tiny else sorted(set(names) - OF_THE_SCENE):
        arguments = ARGUMENTS.get(name, "photo, result")
        inputs = {key: arrays[key] for key in arguments.split(", ") if key in arrays}
        done = run_call(round, round.small, f"{name}({arguments})", inputs)
        lines.append([name, ", ".join(inputs), f"{done.report['cycles']:,}",
                      number(done.report["pe_instructions"] / 1e6), f"{done.cpu:.3f}"])
    return ["Primitive", "Input", "Cycles", "M PE instructions", "Host s"], lines


def start_up(round):
    lines = []
    for machine in round.large, round.largest:
        workload = workloads.exchange(pes_of(machine), 0)
        lines.append([f"{pes_of(machine):,}", *(
            f"{round.runner.workload(workload, machine, engine).start_up:.3f}"
            for engine in ("csim", "rtl"))])
    return ["PEs", "Twin, s", "RTL, s"], lines


SECTIONS = {section.__name__.replace("_", "-"): section
            for section in (full_size, scaling, growth, primitives, start_up)}
