"""libbanyan, as the C programs beside this file use it."""
import bisect
import json
import os
import re
import shutil
import subprocess
import unittest

import numpy as np

from command_case import BUILD, EXAMPLES, ROOT, CommandCase, edges

SOAK = int(os.environ.get("BANYAN_SOAK", 1))
HAS_OWN_MALLOC = (BUILD / "tests/bin/short_of_memory").exists()
TALK = 'int puts(const char *); if (!bh_rank()) puts("hello"); return 0;'
PHOTO = np.array([[9, 12, 200, 190, 7], [3, 250, 180, 20, 11], [0, 1, 90, 255, 31],
                  [77, 5, 8, 130, 64]], np.uint8)


class Library(CommandCase):
    def use(self, *words, program="library_user", **environment):
        """Checks that the program came to its end, and that nothing was printed."""
        result = subprocess.run([BUILD / "tests/bin" / program, *map(str, words)], cwd=self.folder,
                                text=True, capture_output=True, env=self.environment | environment)
        self.assertEqual((result.returncode, result.stdout + result.stderr), (0, ""), words)
        (self.folder / "finished").unlink()

    def test_it_gives_the_results_and_the_report_of_the_command(self):
        shutil.copy(EXAMPLES / "edges.ban", self.folder)
        self.write("m.yaml", "{format: 1, h: 2, k: 1, s: 2, slots: 2}")
        for machine, settings in (("2,4,2", {"threads": 2, "pes": 4, "policy": "fcfs"}),
                                  ("m.yaml", {"mode": "mimd", "network": "ring"}),
                                  ("1,1,2", {"engine": "rtl"}), ("1,1,2", {"engine": "lockstep"})):
            self.use("edges", machine, *(word for pair in settings.items() for word in pair))
            self.banyan("run", "edges.ban", "-i", "photo=" + self.save("p.npy", PHOTO), "-o",
                        "edges=e.npy", "--machine", machine, "--report", "report.json",
                        *(f"--{name}={value}" for name, value in settings.items()))
            report = self.read_report()
            self.assertEqual(json.loads((self.folder / "library.json").read_text()),
                             report | {"command": [], "inputs": []})
            self.assertEqual((self.folder / "edges.raw").read_bytes(), edges(PHOTO).tobytes())
            second = report["tasks"][1]
            self.assertEqual(
                (self.folder / "figures.txt").read_text(),
                f"uint8 2 4x5 int64 0 {edges(PHOTO).sum()} {report['cycles']} "
                f"{report['pe_instructions']} {report['state_hash']} {len(report['tasks'])} "
                f"{second['primitive']} {second['run_cycles']}")

    def test_a_bad_setting_is_refused_and_changes_nothing(self):
        self.use("bad_settings")

    def test_a_bad_call_is_refused_and_changes_nothing(self):
        self.use("bad_calls")

    def test_a_simulator_works_after_a_trap_a_limit_and_a_cancelled_run(self):
        self.add_primitive("Trap", "return *(volatile int *)4;")
        self.add_primitive("Broken", "return absent;")
        self.add_primitive("Spin", "for (volatile unsigned i = 1; i; i++); return 0;")
        for engine in ("csim", "lockstep"):
            self.use("failed_runs", engine)

    def test_a_kernel_prints_to_a_callback_which_may_run_a_second_machine(self):
        self.add_primitive("Talk", TALK)
        for engine in ("csim", "lockstep"):
            self.use("callback", engine)

    def test_the_simulators_remarks_go_to_a_callback(self):
        self.add_primitive("Deep", "volatile char line[X->rows]; line[0] = 0; return line[0];")
        self.use("notes", "csim")

    def test_a_simulator_keeps_its_files_when_the_process_changes_its_folder(self):
        self.add_primitive("Talk", TALK)
        self.banyan("paths", "--machine", "1,1,2", "-o", "tables.yaml")
        self.write("m.yaml", "{format: 1, h: 1, k: 1, s: 2, paths: tables.yaml}")
        self.use("other_folder")

    def test_threads_run_at_the_same_time_on_every_engine(self):
        self.use("threads")

    def test_runs_on_the_twin_overlap_and_those_on_the_rtl_take_turns(self):
        self.add_primitive("Talk", TALK)
        for engine in ("csim", "rtl"):
            self.use("overlap", engine)

    def test_many_runs_leave_no_memory_or_file_behind(self):
        for engine, rounds in (("csim", 50), ("lockstep", 4)):
            self.use("many_runs", engine, rounds * SOAK,
                     GLIBC_TUNABLES="glibc.malloc.tcache_count=0")

    def test_the_callers_locale_and_rounding_change_nothing_and_are_kept(self):
        self.write("comma.txt", 'LC_NUMERIC\ndecimal_point ","\nthousands_sep ""\ngrouping -1\n'
                   "END LC_NUMERIC\n")
        subprocess.run(["localedef", "--force", "--quiet", "-i", "comma.txt", "./comma"],
                       cwd=self.folder)
        self.use("odd_process", "comma", LOCPATH=str(self.folder))

    @unittest.skipUnless(HAS_OWN_MALLOC, "not under a sanitizer")
    def test_a_failed_allocation_is_an_error_like_any_other(self):
        bright = "Threshold(photo, 100, edges);"
        self.use("csim", bright, 1 if SOAK > 1 else 5, program="short_of_memory")
        if SOAK > 1:
            self.add_primitive("Trap", "return *(volatile int *)4;")
            self.use("csim", "Trap(photo, edges);", 199, "kb", program="short_of_memory")

    @unittest.skipUnless(SOAK > 1 and HAS_OWN_MALLOC, "only in a soak, and not under a sanitizer")
    def test_the_rtl_does_not_crash_under_any_limit_on_memory(self):
        def fits(kib):
            result = subprocess.run(
                ["prlimit", f"--as={kib * 1024}", BUILD / "tests/bin/library_user", "edges",
                 "2,3,2", "engine", "rtl", "max-cycles", "9"],
                cwd=self.folder, text=True, capture_output=True)
            self.assertEqual(result.returncode, 1, kib)
            self.assertRegex(result.stderr, "out of memory|limit of 9 cycles")
            return "limit" in result.stderr

        shutil.copy(EXAMPLES / "edges.ban", self.folder)
        enough = bisect.bisect(range(4 << 20), False, lo=100_000, key=fits)
        self.assertFalse(any(map(fits, range(enough - 12_000, enough - 100, 100))))

    def test_it_exports_what_the_header_declares_and_nothing_else(self):
        symbols = subprocess.check_output(["nm", "-D", "--defined-only", "lib/libbanyan.so"],
                                          cwd=BUILD, text=True)
        declared = re.findall(r"(?m)^BH_API .*?(\w+)\(", (ROOT / "include/banyan.h").read_text())
        self.assertEqual(set(re.findall(r" [^A] (\w+)", symbols)), set(declared))

    def test_the_header_stands_alone_in_c_and_cpp(self):
        for language in (["c", "-std=c99"], ["c++", "-std=c++11"]):
            subprocess.run(["gcc", "-x", *language, "-pedantic", "-Wall", "-Wextra", "-Werror",
                            "-fsyntax-only", shutil.copy(ROOT / "include/banyan.h", self.folder)],
                           check=True)

    def test_no_object_of_ours_in_it_can_print_exit_or_change_the_process(self):
        forbidden = ("exit _exit _Exit abort __assert_fail raise stdout stderr printf vprintf puts "
                     "putchar perror signal sigaction mallopt setlocale setenv chdir umask atexit")
        link_map = (BUILD / "tests/libbanyan.map").read_text()
        linked = set(re.findall(r"(?m)^(\S+\.a)\((bh_\S+)\)", link_map))
        own = BUILD.glob("host/library/CMakeFiles/banyan.dir/*.o")
        symbols = subprocess.check_output(["nm", "-Au", *{archive for archive, _ in linked}, *own],
                                          cwd=BUILD, text=True)
        found = {(symbol, user.split(".")[0])
                 for place, user, symbol in re.findall(r"(?m)^(.*)[:/](\S+\.o): +U (\S+)", symbols)
                 if symbol in forbidden.split() and (place[-2:] != ".a" or (place, user) in linked)}
        self.assertEqual(found, {
            ("stderr", "bh_messages"),  # For a $display that someone adds to the RTL.
            ("setenv", "bh_systemc_engine"),  # The library refuses that engine.
            ("stdout", "bh_output_file"),  # A flush before an output, and it writes none.
        })
