import numpy as np
import scipy.io
import scipy.sparse

from conversions import SHARED_DATA, ConversionTest, bytes_written, needs_shared_data, random_array

TABLE = [[1.5, -2, 3000.25], [4, 0.5, 6]]
CLEAN = "1.5,-2,3000.25\n4,0.5,6\n"
EUROPEAN = "1,5;-2;3000,25\n4;0,5;6\n"
SAME_TABLE = {
    "byte-order mark": "\ufeff" + CLEAN,
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.rstrip(),
    "UTF-16, as Excel's Unicode text": CLEAN.replace(",", "\t").encode("utf-16"),
    "big-endian UTF-16": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "semicolons": CLEAN.replace(",", ";"),
    "semicolons and decimal commas": EUROPEAN,
    "tabs and decimal commas": EUROPEAN.replace(";", "\t"),
    "spaces and decimal commas": EUROPEAN.replace(";", " "),
    "quoted decimal commas": '"1,5",-2,"3000,25"\n4,"0,5",6\n',
    "bars": CLEAN.replace(",", "|"),
    "aligned columns": "  1.5   -2\t3000.25 \n    4  0.5       6\n",
    "padded cells": "\t1.5 ,\t-2 ,\u00a03000.25\n4, 0.5, 6\t\n",
    "declared delimiter": "sep=;\n" + EUROPEAN,
    "header": 'x1,"size, in ""mm""",x3\n' + CLEAN,
    "header and units": "a,b,c\nmm,-,1/s\n" + CLEAN,
    "header in Latin-1": ("Größe;b;c\n" + EUROPEAN).encode("latin-1"),
    "titles": "3x3 kernel; run 2,,\nExported:,2024-03-01\n,,\na,b,c\n" + CLEAN,
    "comments and blank rows": "# 1,2,3\n\n1.5,-2,3000.25\n \n,,\n4,0.5,6\n\n",
    "empty columns around it": ",a,b,c,\n,1.5,-2,3000.25,\n,4,0.5,6,\n",
    "pandas' index": ",0,1,2\n0,1.5,-2,3000.25\n1,4,0.5,6\n",
    "R's row names": '"","V1","V2","V3"\n"ann",1.5,-2,3000.25\n"bo",4,0.5,6\n',
    "commas between thousands": CLEAN.replace("3000.25", '"3,000.25"'),
    "points between thousands": EUROPEAN.replace("3000", "3.000"),
    "spaces between thousands": EUROPEAN.replace("3000", "3\u202f000"),
    "other spellings": "+1.5,\u22122.,3.00025E+03\n4,.5,0.6D1\n",
}


class CsvTest(ConversionTest):
    def test_a_table_is_the_same_however_it_was_saved(self):
        for name, content in SAME_TABLE.items():
            with self.subTest(name):
                self.assert_reads(content, TABLE, "f4")

    def test_what_numpy_saves_is_read_with_its_type(self):
        for dtype, element, spelling in [("i4", "i4", "%d"), ("f8", "f4", "%.18e"),
                                         ("c16", "c8", "%.18e")]:
            values = random_array((20, 7), dtype)
            for delimiter in ",; \t":
                content = bytes_written(np.savetxt, values, spelling, delimiter, header="a b")
                self.assert_reads(content, values, element)

    def test_one_row_or_one_column_is_a_vector(self):
        for content in ["1,2,3", "1\n2\n3\n", "Run 2\n1\n2\n3\n", "P1 P2 P3\n1 2 3\n"]:
            self.assert_reads(content, [1, 2, 3], "i4")
        self.assert_reads("7", [7], "i4")

    def test_nan_and_infinity_are_numbers(self):
        self.assert_reads("NaN,-inf,Infinity", [np.nan, -np.inf, np.inf], "f4")

    def test_three_decimals_are_decimals_where_the_file_shows_it(self):
        for content in ["1.234,5.678", "1,234;5,678", "1.234;5.678"]:
            self.assert_reads(content, [1.234, 5.678], "f4")
        self.assert_reads("1,234\t0,5", [1.234, 0.5], "f4")
        self.assert_reads("1.234;0,5", [1234, 0.5], "f4")

    def test_an_ambiguous_number_is_refused(self):
        self.assert_refused("1.234;567", "column 1: '1.234' may have decimals or thousands")
        self.assert_refused('7,"1,234"', "column 2: '1,234' may have decimals or thousands")
        self.assert_refused("1.5;2\n3;4,5", r"line 1 has a decimal point \('1.5'\) and line 2 a")

    def test_one_column_with_decimal_commas_is_not_taken_for_two_where_there_is_doubt(self):
        for content in ["1,5\n2,05\n", "weight\n1,5\n2,25\n", "1,5\n2\n"]:
            self.assert_refused(content, "add the first line.* sep=;")
        self.assert_reads("sep=;\n1,5\n2,05\n", [1.5, 2.05], "f4")
        self.assert_reads("sep=,\n1,5\n2,05\n", [[1, 5], [2, 5]], "i4")
        self.assert_reads("x,y\n1,5\n2,25\n", [[1, 5], [2, 25]], "i4")

    def test_a_first_row_that_only_numbers_the_columns_of_floats_is_doubted(self):
        floats = "1.5,2.0,3.0\n" * 3
        self.assert_refused("0,1,2\n" + floats, "line 1 may be .* put # before it")
        self.assert_reads("0.0,1,2\n" + floats, [[0, 1, 2]] + [[1.5, 2, 3]] * 3, np.float32)
        self.assert_reads("0,1,2\n" + "1.5,2,3\n" * 3, [[0, 1, 2]] + [[1.5, 2, 3]] * 3, np.float32)

    def test_a_flawed_first_row_is_reported_and_not_taken_for_a_header(self):
        self.assert_refused("1,x,3\n4,5,6\n", "line 1, column 2: 'x' is not a number")
        self.assert_refused("1O\n20\n", "line 1, column 1: '1O' is not a number")
        self.assert_refused("\uff11\n2\n", "line 1, column 1: '\uff11' is not a number")
        self.assert_refused('x\n""\n2\n', "line 2, column 1 is empty")
        self.assert_refused("NA,NA\n1,2\n", "line 1, column 1: 'NA' is not a number")
        self.assert_refused("#N/A,1\n1,2\n", "line 1, column 1: '#N/A' is not a number")
        self.assert_refused(",2,3\n4,5,6\n", "line 2 has values in columns 1 to 3")

    def test_a_flaw_is_named_with_its_line_and_column(self):
        self.assert_refused("a,b\n\n1,2\n3,12%\n", "line 4, column 2: '12%' is not a number")
        self.assert_refused("1,2,3\n4,,6\n", "line 2, column 2 is empty")
        self.assert_refused("1,2,3\n4,5\n", "line 2 has values in columns 1 to 2, and the first")
        self.assert_refused("1\n2147483648\n", "line 2, column 1: 2147483648 does not fit int32")
        self.assert_refused("1\n1e999\n", "line 2, column 1: .* too large for float32")
        self.assert_refused("1\n" + "9" * 1000, r"'9{40}\.\.\.' is not a number")
        self.assert_refused("Dear reader,\n", "no row of numbers")

    def test_written_tables_read_back_exactly_here_and_in_numpy(self):
        for dtype in ["i4", "f4", "c8"]:
            for shape in [(12, 5), (12,)]:
                values = random_array(shape, dtype)
                for name, delimiter in [("out.csv", ","), ("out.tsv", "\t")]:
                    path = self.written(values, name)
                    self.assert_same(np.loadtxt(path, dtype, delimiter=delimiter), values)
                    self.assert_reads(path, values)

    def test_floats_are_written_briefly_and_stay_floats(self):
        path = self.written(np.array([[0.1, 2], [np.nan, 1e30]]), "out.csv")
        self.assertEqual(path.read_text(), "0.1,2.0\nnan,1e+30\n")


def scipy_matrix(path):
    matrix = scipy.io.mmread(str(path))
    return matrix.toarray() if scipy.sparse.issparse(matrix) else matrix


class MatrixMarketTest(ConversionTest):
    SPARSE = "%%MatrixMarket matrix coordinate real general\n"

    @needs_shared_data
    def test_the_public_matrices_are_read_as_scipy_reads_them(self):
        paths = list(SHARED_DATA.glob("matrices/*.mtx"))
        self.assertGreaterEqual(len(paths), 5)
        for path in paths:
            self.assert_reads(path, scipy_matrix(path), "f4")

    def test_every_layout_field_and_symmetry_that_scipy_writes_is_read(self):
        for dtype, element in [("i2", "i4"), ("f8", "f4"), ("c16", "c8")]:
            base = np.tril(random_array((5, 5), dtype).astype(element), -1)
            for symmetry, matrix in [("general", base[:, :3]),
                                     ("symmetric", base + base.T + np.eye(5, dtype=element)),
                                     ("skew-symmetric", base - base.T),
                                     ("hermitian", base + base.conj().T)]:
                for layout in [np.asarray, scipy.sparse.coo_matrix]:
                    if (dtype, symmetry, layout) == ("c16", "skew-symmetric", np.asarray):
                        continue  # SciPy 1.10 adds the diagonal, and cannot read that itself.
                    with self.subTest(dtype, symmetry=symmetry, layout=layout):
                        content = bytes_written(scipy.io.mmwrite, layout(matrix), precision=12,
                                                symmetry=symmetry)
                        self.assert_reads(content, matrix)

    def test_a_pattern_is_ones_and_may_list_the_upper_triangle(self):
        self.assert_reads("%%MatrixMarket matrix coordinate pattern symmetric\n2 2 2\n1 2\n2 2\n",
                          [[0, 1], [1, 1]], "f4")

    def test_entries_for_one_place_add_up(self):
        self.assert_reads(self.SPARSE + "1 2 2\n1 2 1.5\n1 2 2\n", [[0, 3.5]], "f4")

    def test_a_file_is_the_same_however_it_was_saved(self):
        clean = self.SPARSE + "% note\n2 2 2\n1 1 -.5\n2 1 1e1\n"
        for content in ["\ufeff" + clean, clean.replace("\n", "\r\n"), clean.encode("utf-16"),
                        clean.upper(), clean.replace(" ", "\t"), clean.replace("\n", " \n\n  "),
                        "\n" + clean.rstrip(), clean.replace("1e1", "0.1D+02 % ten")]:
            self.assert_reads(content, [[-0.5, 0], [10, 0]], "f4")

    def test_a_flaw_is_named_with_its_line(self):
        for body, cause in [("", "line 1: the file ends before the matrix's size"),
                            ("2 2\n", "line 2: the number of entries is missing"),
                            ("2 2 2\n1 1 1\n", "line 3: the file ends after 1 of its 2 entries"),
                            ("2 2 1\n1 1 1\n2 2 1\n", "line 4: this is one more than the 1"),
                            ("2 2 1\n0 1 1\n", "line 3: the row must be from 1 to 2, not 0"),
                            ("2 2 1\n1 3 1\n", "line 3: the column must be from 1 to 2, not 3"),
                            ("2 2 1\n1 1 1,234\n", "line 3: the value must be .*not '1,234'"),
                            ("2 2 1\n1 1 1 2\n", "line 3: '2' is more than a line"),
                            ("99999 99999 0\n", "line 2: .*99999x99999 is past the limit")]:
            self.assert_refused(self.SPARSE + body, cause)
        symmetric = self.SPARSE.replace("general", "symmetric")
        self.assert_refused(symmetric + "2 3 0\n", "is square, not 2x3")
        self.assert_refused(symmetric + "2 2 2\n1 2 5\n2 1 5\n", "line 4: .*entries in both")
        self.assert_refused(self.SPARSE.replace("real", "rael"), "line 1: the banner has 'rael'")
        self.assert_refused(self.SPARSE.replace("real", "integer") + "1 1 1\n1 1 0.5\n", "whole")

    def test_written_matrices_read_back_exactly_in_scipy(self):
        for dtype in ["i4", "f4", "c8"]:
            values = random_array((4, 6), dtype)
            self.assert_same(scipy_matrix(self.written(values, "out.mtx")).astype(dtype), values)
