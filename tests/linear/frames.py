"""Two frames of one object, with the motion between them. Run it to draw the example's again."""
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

import outlines

FOLDER = Path(__file__).resolve().parents[2] / "examples" / "tracking"
SIDE = 384
CENTRE = SIDE / 2 * (1 + 1j)
EXAMPLE = {"seed": 7, "degrees": 20, "scale": 1.3}


def draw(curve, fineness=4):
    """The region in white, with grey edges, and a speck that is not the object."""
    image = Image.new("L", (SIDE * fineness,) * 2)
    pen = ImageDraw.Draw(image)
    pen.polygon([(z.real, z.imag) for z in (curve + 0.5 + 0.5j) * fineness], fill=255)
    pen.ellipse([fineness * corner for corner in (20, 12, 26, 18)], fill=255)
    return np.asarray(image.reduce(fineness))


def frames(seed, degrees, scale):
    """The two images, and a function from places in the first to places in the second."""
    rng = np.random.default_rng(seed)
    curve = outlines.outline(rng, 1000)
    bend = outlines.bending(rng, curve)

    def move(z):
        return CENTRE + scale * np.exp(1j * np.radians(degrees)) * bend(z - CENTRE)
    return draw(curve + CENTRE), draw(move(curve + CENTRE)), move


if __name__ == "__main__":
    for name, image in zip(("before", "after"), frames(**EXAMPLE)):
        Image.fromarray(image).save(FOLDER / f"{name}.png", optimize=True)
