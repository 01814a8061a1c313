"""Installs the build, moves the prefix, and uses it. scripts/check-install goes further."""
import os
import re
import shlex
import shutil
import subprocess
import tempfile
from pathlib import Path

import numpy as np

from command_case import BUILD, ROOT, CommandCase, edges, noise, sanitizer_flags


class Installed(CommandCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        top = Path(cls.enterClassContext(tempfile.TemporaryDirectory())).resolve()
        subprocess.run(["cmake", "--install", BUILD, "--prefix", top / "first"], check=True,
                       stdout=subprocess.DEVNULL)
        cls.prefix = (top / "first").rename(top / "moved prefix")
        cls.examples = cls.prefix / "share/doc/banyan/examples"
        (top / "banyan").symlink_to(cls.prefix / "bin/banyan")
        cls.environment["PATH"] = f"{top}:{os.environ['PATH']}"

    def call(self, *words, status=0, stdin=None, **environment):
        result = subprocess.run(list(map(str, words)), cwd=self.folder, text=True, input=stdin,
                                capture_output=True, env=self.environment | environment)
        self.assertEqual(result.returncode, status, result.stdout + result.stderr)
        return result

    def edges_command(self, *options):
        return ["banyan", "run", self.examples / "edges.ban", "--machine", "1,1,2", "-i",
                "photo=" + self.save("p.npy", noise(4, 5)), "-o", "edges=e.npy", *options]

    def commands(self):
        listed = self.banyan("--help").stdout.split("Commands:\n")[1].split("\n\n")[0]
        return [line[2:16].strip() for line in listed.splitlines()]

    def options_of(self, command):
        listed = self.banyan(*command.split(), "--help").stdout.split("\nOptions:\n")[1]
        return re.findall(r"(?m)^  (?:-., )?(--[\w-]+)", listed)

    def test_nothing_names_the_checkout_or_the_build(self):
        for path in self.prefix.rglob("*"):
            self.assertTrue(path.resolve().is_relative_to(self.prefix), path)
            if path.is_file():
                for folder in (ROOT, BUILD):
                    self.assertFalse(os.fsencode(folder) + b"/" in path.read_bytes(), path)

    def test_the_program_runs_on_every_engine_through_a_link(self):
        has_systemc = (BUILD / "lib/banyan/bh_systemc_bench.so").exists()
        for options in ([], ["--engine", "lockstep", "--wave", "w.fst", "--wave-cycles", 9],
                        *[["--engine", "systemc"]] * has_systemc):
            self.call(*self.edges_command(*options))
            np.testing.assert_array_equal(self.load("e.npy"), edges(noise(4, 5)))
            (self.folder / "e.npy").unlink()

    def test_it_compiles_a_primitive_a_program_and_its_own_firmware(self):
        self.call("banyan", "kb", "new", "Copy", "mine")
        layer3 = (self.prefix / "share/banyan/source/firmware/layer3").glob("*.[cS]")
        self.call("banyan", "cc", "--firmware", *layer3, "-o", "layer3.elf")
        self.call("banyan", "run", self.write("p.ban", "Copy(X, Y);"), "--kb", "mine", "--firmware",
                  "layer3.elf", "-i", "X=" + self.save("x.npy", noise(9, 7)), "-o", "Y=y.npy")
        np.testing.assert_array_equal(self.load("y.npy"), noise(9, 7))
        self.call("banyan", "cc", self.examples / "ring.c", "-o", "ring.elf")
        self.call("banyan", "exec", "ring.elf")

    def test_a_profile_and_gdb_find_the_installed_sources(self):
        self.call(*self.edges_command("--profile", "p.out"))
        kernel = self.prefix / "share/banyan/source/kb/threshold/threshold.c"
        self.assertIn(f"\nfl={kernel}\n", (self.folder / "p.out").read_text())

        machine = self.enterContext(subprocess.Popen(
            self.edges_command("--gdb", "0", "--timeout", "300"), cwd=self.folder, text=True,
            env=self.environment, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE))
        self.addCleanup(machine.kill)
        machine.stderr.readline()
        said = self.call(*shlex.split(machine.stderr.readline()), "-nx", "-batch", "-ex",
                         "tbreak threshold.c:bh_kernel", "-ex", "continue", "-ex", "info source")
        self.assertIn(f"Located in {kernel}\n", said.stdout)

    def test_a_variable_overrules_the_search_for_the_knowledge_base(self):
        alone = shutil.copy(self.prefix / "bin/banyan", self.folder)
        self.assertIn("set BANYAN_HOME", self.call(alone, "kb", "list", status=2).stderr)
        listed = self.call(alone, "kb", "list", BANYAN_HOME=str(self.prefix / "share/banyan"))
        self.assertIn("Threshold", listed.stdout)
        refused = self.call("banyan", "kb", "list", status=2, BANYAN_HOME="absent")
        self.assertIn("BANYAN_HOME is absent", refused.stderr)

    def check_example(self, program, **environment):
        photo = np.pad(np.full((8, 8), 200), 4)
        inside, outside = np.pad(np.ones((6, 6), bool), 5), ~np.pad(np.ones((10, 10), bool), 3)
        picture = ["".join(row) for row in np.where(inside | outside, ".", "#")]
        lines = self.call(program, **environment).stdout.splitlines()
        self.assertEqual(lines[:len(photo)], picture)

    def test_cmake_finds_the_library(self):
        self.call("cmake", "-G", "Ninja", "-S", self.examples / "library", "-B", "build",
                  f"-DCMAKE_PREFIX_PATH={self.prefix}", CFLAGS=" ".join(sanitizer_flags()))
        self.call("cmake", "--build", "build")
        self.check_example("build/edges")

    def test_pkg_config_finds_the_library(self):
        folder = next(self.prefix.rglob("pkgconfig"))
        ask = ["pkg-config", f"--with-path={folder}", "banyan"]
        flags = shlex.split(self.call(*ask, "--cflags", "--libs").stdout)
        self.call("cc", self.examples / "library/edges.c", "-o", "edges", *flags,
                  *sanitizer_flags())
        self.check_example("./edges", LD_LIBRARY_PATH=os.path.relpath(folder.parent, self.folder))

        header = (self.prefix / "include/banyan.h").read_text()
        version = ".".join(re.findall(r"#define BH_VERSION_\w+ (\d+)", header))
        self.assertEqual(self.call(*ask, "--modversion").stdout, version + "\n")
        self.assertEqual(self.call("banyan", "--version").stdout, f"banyan {version}\n")

    def test_the_man_page_has_every_command_with_its_options(self):
        pages = {name: self.call("man", "--warnings", "-M", self.prefix / "share/man", name,
                                 MANWIDTH="100", LC_ALL="C.UTF-8")
                 for name in ("banyan", "banyan-scene")}
        self.assertEqual([page.stderr for page in pages.values()], ["", ""])
        self.assertIn("--small", pages["banyan-scene"].stdout)
        sections = re.split(r"(?m)^   banyan ", pages["banyan"].stdout)[1:]
        for command, section in zip(self.commands(), sections, strict=True):
            self.assertTrue(section.startswith(command), section)
            self.assertEqual(re.findall(r"(?m)^ {7}(?:-., )?(--[\w-]+)", section)
                             [-len(self.options_of(command)):], self.options_of(command))

    def completed(self, lines):
        """Types each line and a tab into bash, and gives what then stands there."""
        script = self.prefix / "share/bash-completion/completions/banyan"
        keys = "".join(f"{line}\t\x01echo \x05\n" for line in lines)
        return self.call("bash", "--norc", "-i", stdin=f"source {shlex.quote(str(script))}\n{keys}",
                         INPUTRC="/dev/null", HISTFILE="").stdout.splitlines()

    def test_bash_completes_commands_options_choices_and_files(self):
        self.write("photo.png", "")
        self.write("programs/p.ban", "")
        cases = {"ru": "run", "help kb sh": "help kb show", "--vers": "--version",
                 "kb show Thr": "kb show Threshold", "run x --engine l": "run x --engine lockstep",
                 "run --engine=r": "run --engine=rtl", "sched --policy e": "sched --policy easy",
                 "run -i photo=ph": "run -i photo=photo.png", "run --kb p": "run --kb programs/",
                 "run --threads ph": "run --threads ph",
                 "run -v programs/": "run -v programs/p.ban",
                 "run --machine ph": "run --machine photo.png"}
        for command in self.commands():
            options = self.options_of(command)
            longest = max(options, key=len)
            if sum(option.startswith(longest[:-1]) for option in options) == 1:
                cases[f"{command} {longest[:-1]}"] = f"{command} {longest}"
        self.assertEqual(self.completed("banyan " + typed for typed in cases),
                         ["banyan " + whole for whole in cases.values()])
