import io
import struct
import zlib

import numpy as np
import png
import tifffile
from PIL import Image

from conversions import SHARED_DATA, ConversionTest, bytes_written, needs_shared_data, random_array


def grey_of(samples):
    """Of rows x columns x channels: ITU-R 601 in the fixed point that Pillow uses for 8 bits."""
    if samples.shape[2] < 3:
        return samples[:, :, 0]
    return (samples[:, :, :3].astype("i8") @ [19595, 38470, 7471] + 32768) >> 16


def pypng_pixels(path):
    """Pillow would drop the low byte of 16-bit colours."""
    columns, rows, lines, info = png.Reader(bytes=path.read_bytes()).read()
    samples = np.array([list(line) for line in lines]).reshape(rows, columns, -1)
    if not info["greyscale"] and info["planes"] == 1:
        samples = np.array(info["palette"])[samples[:, :, 0]]
    elif info["bitdepth"] < 8:
        samples = samples * 255 // (2 ** info["bitdepth"] - 1)
    return grey_of(samples).astype("u2" if info["bitdepth"] == 16 else "u1")


def pillow_pixels(source, mode="L"):
    with Image.open(io.BytesIO(source) if isinstance(source, bytes) else source) as picture:
        return np.array(picture.convert(mode))


def saved_by_pillow(mode, file_format, **options):
    picture = Image.fromarray(random_array((37, 53, 3), "u1")).convert(mode)
    return bytes_written(picture.save, file_format, **options)


class PngTest(ConversionTest):
    @needs_shared_data
    def test_all_valid_pngsuite_files_have_the_right_pixels(self):
        paths = list(SHARED_DATA.glob("pngsuite/[!x]*.png"))
        self.assertEqual(len(paths), 161)
        for path in paths:
            with self.subTest(path.name):
                self.assert_reads(path, pypng_pixels(path))

    @needs_shared_data
    def test_all_broken_pngsuite_files_are_refused(self):
        paths = list(SHARED_DATA.glob("pngsuite/x*.png"))
        self.assertEqual(len(paths), 14)
        for path in paths:
            self.assert_refused(path, path.name + ": .*(PNG is broken|damaged)")

    def test_colour_becomes_the_same_grey_as_in_pillow(self):
        for mode in ["1", "L", "LA", "P", "RGB", "RGBA"]:
            content = saved_by_pillow(mode, "PNG")
            self.assert_reads(content, pillow_pixels(content))

    def test_interlaced_16_bit_colour_is_within_rounding_of_the_standards_weights(self):
        colours = random_array((9, 11, 3), "u2")
        writer = png.Writer(11, 9, greyscale=False, bitdepth=16, interlace=True)
        content = bytes_written(writer.write, colours.reshape(9, -1).tolist())
        grey = np.load(self.written(content, "out.npy"))
        self.assertEqual(grey.dtype, "u2")
        np.testing.assert_allclose(grey, colours @ [0.299, 0.587, 0.114], rtol=0, atol=1)

    def test_written_pixels_are_exact_at_both_depths(self):
        for dtype in ["u1", "u2"]:
            pixels = random_array((31, 45), dtype)
            self.assert_same(pypng_pixels(self.written(pixels, "out.png")), pixels)

    def test_a_damaged_file_is_refused(self):
        content = saved_by_pillow("L", "PNG")
        self.assert_every_cut_is_refused(content)
        self.assert_refused(content[:-1], "PNG is broken: it is cut short")
        self.assert_refused(content[:500] + b"oops" + content[504:], "PNG is broken")

    def test_a_size_past_the_limit_or_the_files_means_is_refused(self):
        content = saved_by_pillow("L", "PNG")
        for rows, columns, cause in [(100_000, 2_000_000, "100000x2000000 is past the limit"),
                                     (1, 2**28, "too short for its size")]:
            header = b"IHDR" + struct.pack(">II", columns, rows) + content[24:29]
            checksum = struct.pack(">I", zlib.crc32(header))
            self.assert_refused(content[:12] + header + checksum + content[33:], cause)


class WideValuesTest(ConversionTest):
    def test_whole_numbers_up_to_255_are_simply_written(self):
        for dtype in ["i4", "f4"]:
            path = self.written(np.array([[0, 7, 255]], dtype), "out.png")
            self.assert_same(pypng_pixels(path), np.array([[0, 7, 255]], "u1"))

    def test_whole_numbers_that_need_16_bits_are_exact_and_come_with_an_offer_of_scaling(self):
        line = self.convert(np.array([[0, 256, 1443]], "i4"), "out.png")
        self.assertRegex(line, "^note: values up to 1443 do not fit 8 bits.*--scale")
        self.assert_same(pypng_pixels(self.folder / "out.png"), np.array([[0, 256, 1443]], "u2"))

    def test_any_other_value_is_named_and_scaling_is_offered(self):
        for name in ["out.png", "out.pgm", "out.ppm"]:
            for value in [-1, 65536, 0.5, np.nan, np.inf]:
                self.assert_refused(np.array([[1, 2], [value, 3]]),
                                    rf"the {value} at \[1, 0\] .*--scale", name)
            self.assert_refused(np.array([[1j]]), "complex numbers; add --scale", name)

    def test_scaling_stretches_the_finite_values_from_black_to_white(self):
        for values, pixels in [([-10, 0, 41], [0, 50, 255]),
                               ([1, 1.5, 2, np.nan, np.inf, -np.inf], [0, 128, 255, 0, 255, 0]),
                               ([0, 3 + 4j, -25j], [0, 51, 255]),
                               ([7, 7], [0, 0])]:
            for name in ["out.png", "out.tif"]:
                path = self.written(np.array([values]), name, "--scale")
                self.assert_same(pillow_pixels(path), np.array([pixels], "u1"))

    def test_scaling_leaves_pictures_and_other_formats_alone(self):
        pixels, values = np.array([[10, 20]], "u1"), np.array([[10, 20]], "f4")
        self.assert_same(pillow_pixels(self.written(pixels, "out.png", "--scale")), pixels)
        self.assert_same(np.load(self.written(values, "out.npy", "--scale")), values)


class NetpbmTest(ConversionTest):
    def test_binary_files_are_read_as_pillow_reads_them(self):
        for mode in ["1", "L", "RGB"]:
            content = saved_by_pillow(mode, "PPM")
            self.assert_reads(content, pillow_pixels(content))

    def test_text_files_are_read_with_comments_and_any_line_ends(self):
        self.assert_reads("P1 3 2 010\n1 1 0", [[255, 0, 255], [0, 0, 255]], "u1")
        self.assert_reads("P2\r\n# by hand\r\n2 1 # size\r\n15\r\n3 15\r\n", [[3, 15]], "u1")
        self.assert_reads("P3 3 1 255 255 0 0 0 255 0 0 0 255", [[76, 150, 29]], "u1")

    def test_deep_samples_keep_their_values(self):
        self.assert_reads(b"P5 2 1 4095\n\x0f\xff\x01\x02", [[4095, 258]], "u2")

    def test_a_first_pixel_that_looks_like_a_line_end_is_a_pixel(self):
        self.assert_reads(b"P5 2 1 255\r\n\n", [[10, 10]], "u1")
        self.assert_reads(b"P5 2 1 255\r\n\n\7", [[10, 7]], "u1")

    def test_written_pixels_are_exact(self):
        pixels, deep = random_array((5, 7), "u1"), random_array((5, 7), "u2")
        self.assert_same(pillow_pixels(self.written(pixels, "out.pgm")), pixels)
        self.assert_same(pillow_pixels(self.written(deep, "out.pgm"), "I"), deep.astype("i4"))
        self.assert_same(pillow_pixels(self.written(pixels, "out.ppm"), "RGB"),
                         np.dstack([pixels] * 3))

    def test_a_damaged_file_is_refused(self):
        self.assert_every_cut_is_refused(saved_by_pillow("RGB", "PPM"))
        self.assert_refused("P2 2 1 255 7", "cut short")
        self.assert_refused("P2 2 1 255 7 x", "'x' is not a whole number")
        self.assert_refused("P2 2 1 255 7 256", "256, above its maximum of 255")
        self.assert_refused("P2 2 1 255 7 8 9", "more data than its 1 rows of 2")
        self.assert_refused("P2 2 1 70000 7 8", "maximum is 70000")
        self.assert_refused("P5 99999 99999 255 ", "past the limit")


class JpegTest(ConversionTest):
    def test_files_are_read_as_pillow_reads_them(self):
        for mode in ["L", "RGB", "CMYK"]:
            for progressive in [False, True]:
                content = saved_by_pillow(mode, "JPEG", progressive=progressive)
                self.assert_reads(content, pillow_pixels(content))

    def test_a_damaged_file_is_refused_and_not_filled_in(self):
        content = saved_by_pillow("RGB", "JPEG")
        self.assert_every_cut_is_refused(content)
        self.assert_refused(content[:-100], "cut short")
        self.assert_refused(content[:-100] + content[-2:], "premature end of data")

    def test_a_size_past_the_limit_is_refused(self):
        content = saved_by_pillow("L", "JPEG")
        content = content.replace(struct.pack(">HH", 37, 53), struct.pack(">HH", 60000, 60000), 1)
        self.assert_refused(content, "60000x60000 is past the limit")


class TiffTest(ConversionTest):
    LAYOUTS = [{}, {"byteorder": ">"}, {"rowsperstrip": 5}, {"tile": (16, 32)},
               {"compression": "zlib"}, {"bigtiff": True}]

    def test_grey_samples_keep_their_depth_in_every_layout(self):
        for dtype, element in [("u1", "u1"), ("u2", "u2"), ("i2", "i4"), ("i4", "i4"),
                               ("f4", "f4"), ("f8", "f4"), ("c8", "c8")]:
            values = random_array((37, 53), dtype)
            for layout in self.LAYOUTS:
                with self.subTest(dtype, **layout):
                    content = bytes_written(tifffile.imwrite, values, **layout)
                    self.assert_reads(content, values, element)

    def test_colour_keeps_its_depth_whether_interleaved_or_in_planes(self):
        for dtype, channels in [("u1", 3), ("u2", 3), ("u2", 4)]:
            colours = random_array((37, 53, channels), dtype)
            for layout in self.LAYOUTS:
                for order, samples in [("contig", colours),
                                       ("separate", colours.transpose(2, 0, 1))]:
                    content = bytes_written(tifffile.imwrite, samples, photometric="rgb",
                                            planarconfig=order, **layout)
                    self.assert_reads(content, grey_of(colours), dtype)

    def test_palettes_faxes_and_other_compressions_are_read_as_pillow_reads_them(self):
        for mode, compression in [("P", "packbits"), ("1", "group4"), ("1", None), ("CMYK", None),
                                  ("LA", "tiff_lzw"), ("RGB", "jpeg")]:
            with self.subTest(mode):
                content = saved_by_pillow(mode, "TIFF", compression=compression)
                self.assert_reads(content, pillow_pixels(content))

    def test_white_is_always_the_greatest_value(self):
        values = random_array((4, 5), "u2")
        content = bytes_written(tifffile.imwrite, values, photometric="miniswhite")
        self.assert_reads(content, 65535 - values)

    def test_a_thumbnail_is_passed_over_but_a_stack_is_refused(self):
        values = random_array((6, 8), "u1")
        with tifffile.TiffWriter(self.folder / "with thumbnail.tif") as writer:
            writer.write(values[::2, ::2], subfiletype=1)
            writer.write(values)
        self.assert_reads(self.folder / "with thumbnail.tif", values)
        stack = bytes_written(tifffile.imwrite, np.stack([values] * 2))
        self.assert_refused(stack, "several pages")

    def test_every_type_is_written_exactly(self):
        for dtype in ["u1", "u2", "i4", "f4", "c8"]:
            values = random_array((9, 14), dtype)
            self.assert_same(tifffile.imread(self.written(values, "out.tiff")), values)

    def test_a_damaged_or_rare_file_is_refused(self):
        values = random_array((37, 53), "u1")
        for layout in self.LAYOUTS:
            self.assert_every_cut_is_refused(bytes_written(tifffile.imwrite, values, **layout))
        colours = bytes_written(tifffile.imwrite, np.zeros((4, 4, 3), "f4"), photometric="rgb")
        self.assert_refused(colours, "3 channels of 32 bits")

    def test_a_size_past_the_limit_is_refused(self):
        content = bytes_written(tifffile.imwrite, np.zeros((2, 53), "u1"), compression="zlib")
        width = struct.pack("<HHI", 256, 4, 1)
        content = content.replace(width + struct.pack("<I", 53), width + struct.pack("<I", 2**30))
        self.assert_refused(content, "2x1073741824 is past the limit")


class PublicPicturesTest(ConversionTest):
    @needs_shared_data
    def test_each_is_read_as_pillow_reads_it(self):
        paths = list(SHARED_DATA.glob("images/*"))
        self.assertGreaterEqual(len(paths), 8)
        for path in paths:
            mode, dtype = ("I", "u2") if "16b" in path.name else ("L", "u1")
            self.assert_reads(path, pillow_pixels(path, mode), dtype)
