import resource
import signal

import numpy as np

from conversions import ConversionTest, bytes_written, random_array

ELEMENT_OF_DTYPE = {
    "?": "u1", "u1": "u1", "u2": "u2", "u4": "i4", "u8": "i4", "i1": "i4", "i2": "i4", "i4": "i4",
    "i8": "i4", "f2": "f4", "f4": "f4", "f8": "f4", "c8": "c8", "c16": "c8"}


def with_header(dictionary, data=b""):
    header = dictionary.encode() + b"\n"
    return b"\x93NUMPY\1\0" + len(header).to_bytes(2, "little") + header + data


def sample_of(dtype, shape):
    if dtype == "?":
        return random_array(shape, "u1") > 127
    if dtype in ("u4", "u8"):
        return (random_array(shape, "u4") >> 1).astype(dtype)
    return random_array(shape, "i4" if dtype == "i8" else dtype).astype(dtype)


class NpyTest(ConversionTest):
    def test_every_ordinary_dtype_is_read_in_both_byte_orders_and_both_layouts(self):
        for dtype, element in ELEMENT_OF_DTYPE.items():
            values = sample_of(dtype, (3, 4, 5))
            for byte_order, layout in ["<C", ">C", "<F", ">F"]:
                with self.subTest(dtype=byte_order + dtype, layout=layout):
                    self.assert_reads(values.astype(byte_order + dtype, layout), values, element)

    def test_shapes_of_zero_to_three_dimensions_are_kept(self):
        for shape in [(), (1,), (7,), (1, 1), (7, 1), (2, 9), (1, 2, 3)]:
            values = random_array(shape, "i4")
            self.assert_reads(np.array(values, order="F"), values)

    def test_every_float16_is_read_exactly(self):
        values = np.arange(1 << 16, dtype="u2").view("f2")
        self.assert_reads(values, values, "f4")

    def test_all_three_versions_and_python_2s_spelling_are_read(self):
        values = random_array((2, 3), "u1")
        for version in [(1, 0), (2, 0), (3, 0)]:
            self.assert_reads(bytes_written(np.lib.format.write_array, values, version), values)
        header = "{'shape': (2L, 3L), 'fortran_order': False, 'descr': '|u1'}"
        self.assert_reads(with_header(header, values.tobytes()), values)

    def test_the_written_file_is_byte_for_byte_numpys(self):
        for shape in [(), (5,), (5, 6), (5, 6, 7)]:
            values = np.asarray(random_array(shape, "c8"))
            self.assertEqual(self.written(values, "out.npy").read_bytes(),
                             bytes_written(np.save, values))

    def test_wide_numbers_narrow_up_to_the_very_limit(self):
        self.assert_reads(np.array([-2**31, 2**31 - 1]), [-2**31, 2**31 - 1], "i4")
        self.assert_reads(np.array([np.inf, np.nan, 1e-60]), [np.inf, np.nan, 0], "f4")

    def test_a_number_that_cannot_narrow_is_named_with_its_place(self):
        self.assert_refused(np.array([[0, 0], [2**31, 0]]), r"\[1, 0\], 2147483648 does not fit")
        self.assert_refused(np.array([-2**31 - 1]), "-2147483649 does not fit int32")
        self.assert_refused(np.array([2**32 - 1], "u4"), "4294967295 does not fit int32")
        self.assert_refused(np.array([2**64 - 1], "u8"), "18446744073709551615 does not fit")
        self.assert_refused(np.array([1, 1e39]), r"\[1\], 1e\+39 is too large for float32")

    def test_arrays_that_are_not_plain_numbers_are_refused(self):
        self.assert_refused(np.array(["text"]), "dtype 'U4'")
        self.assert_refused(np.array([{}]), "dtype 'O'")
        self.assert_refused(np.zeros(2, "M8[s]"), "dtype 'M8'")
        self.assert_refused(np.zeros(2, "i4,f4"), "structured")
        self.assert_refused(np.zeros((2, 2, 2, 2)), "at most 3 dimensions, not 4")
        self.assert_refused(np.zeros((0, 3)), "0x3 is empty")
        self.assert_refused(bytes_written(np.savez, np.zeros(2)), "ZIP archive")

    def test_a_size_past_the_limit_is_refused_even_if_it_overflows(self):
        for shape in ["(268435457,)", "(4294967296, 4294967296)", f"({'9' * 30},) "]:
            header = f"{{'descr': '|u1', 'fortran_order': False, 'shape': {shape}}}"
            self.assert_refused(with_header(header), "limit of 268435456 elements")

    def test_a_damaged_file_is_refused(self):
        content = bytes_written(np.save, np.arange(6))
        self.assert_every_cut_is_refused(content)
        self.assert_refused(content[:-1], "cut short: .* 48 bytes of data, and 47 follow")
        self.assert_refused(content + content, "several arrays")
        self.assert_refused(content.replace(b"shape", b"shope"), "no proper 'shape'")


class AnyFormatTest(ConversionTest):
    def test_an_input_that_is_no_array_is_explained(self):
        self.assert_refused(self.folder / "absent", "absent: No such file")
        self.assert_refused(self.folder, "Is a directory")
        self.assert_refused(b"", "it is empty")
        self.assert_refused(b"BM\1\0\0\0", "unknown format; save it as PNG")
        self.assert_refused(b"\x1f\x8b\x08\0", "gzip; unpack it")

    def test_an_extension_may_be_upper_case(self):
        self.assert_same(np.load(self.written("1,2", "MY RESULT.NPY")), np.array([1, 2], "i4"))

    def test_a_format_that_cannot_hold_the_array_is_refused(self):
        self.assert_refused("1,2", "extension chooses the format; use .png", "out.bmp")
        self.assert_refused("1,2", "JPEG would change the values", "out.jpg")
        self.assert_refused("1,2", "PNG holds rows and columns, and this is 2 int32", "out.png")
        self.assert_refused(np.zeros((2, 2, 2)), "this is 2x2x2 float32; use .npy", "out.csv")

    def test_a_write_that_runs_out_of_room_names_the_cause_and_leaves_nothing(self):
        def limit_file_size():
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

        for extension in ["png", "pgm", "tif", "npy", "mtx", "csv"]:
            self.assert_refused(random_array((200, 200), "u1"), "File too large",
                                "out." + extension, preexec_fn=limit_file_size)
        self.assertEqual([path.name for path in self.folder.iterdir()], ["my input"])
