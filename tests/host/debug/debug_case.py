"""What the tests of the debugging tools share."""
from command_case import CommandCase

SMALL = ("--machine", "2,1,2")


class DebugCase(CommandCase):
    def compile(self, body, *flags):
        """Line n of `body` is line n + 2 of p.c."""
        self.write("p.c", f"#include <bh_kernel.h>\n#include <stdio.h>\n{body}\n")
        self.banyan("cc", "p.c", "-o", "p.elf", *flags)
        return "p.elf"

    def read(self, name):
        return (self.folder / name).read_text()

    def identity(self):
        """What no tool may change, from the last report."""
        report = self.read_report()
        return report["cycles"], report["pe_instructions"], report["state_hash"]
