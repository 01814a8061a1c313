"""Seeded outlines without symmetry, and what becomes of them between two frames."""
import numpy as np

RADIUS = 100  # Pixels, before the outline's waves.


def outline(rng, count=100):
    """Points at even spacing along a closed curve, as complex numbers."""
    angles = np.linspace(0, 2 * np.pi, 4001)
    radii = 1 + sum(rng.uniform(0.1, 0.4) / k * np.cos(k * angles + rng.uniform(0, 2 * np.pi))
                    for k in range(2, 7))
    curve = RADIUS * radii * np.exp(1j * angles)
    lengths = np.concatenate([[0], np.cumsum(np.abs(np.diff(curve)))])
    return np.interp(np.arange(count) * lengths[-1] / count, lengths, curve)


def bending(rng, points, height=0.02):
    """A function that displaces each axis by a wave along the other, `height` RMS radii high, with
    about half a period across the outline."""
    radius = np.sqrt(np.mean(np.abs(points - points.mean()) ** 2))
    phases = rng.uniform(0, 2 * np.pi, 2)

    def bend(z):
        waves = (np.sin(np.pi / 2 * z.imag / radius + phases[0]) +
                 1j * np.sin(np.pi / 2 * z.real / radius + phases[1]))
        return z + height * radius * waves
    return bend


def as_rows(points):
    return np.stack([points.real, points.imag], axis=1).astype(np.float32)


def trial(seed, count=100):
    """A, B, and for each row of A the row of B that it became."""
    rng = np.random.default_rng(seed)
    points = outline(rng, count)
    bent = bending(rng, points)(points)
    turn = rng.uniform(0.7, 1.4) * np.exp(1j * rng.uniform(0, 2 * np.pi))
    moved = np.round(turn * bent + 256 + 256j)
    order = rng.permutation(count)
    return as_rows(points), as_rows(moved[order]), np.argsort(order)
