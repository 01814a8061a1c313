/* Bytes that an audited build of the RTL shares with the script that runs it, through the file that
 * BANYAN_MARKS names. Coverage sets them, and planted faults obey them. */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

/* MARK_BYTES in scratch.py. The alignment suits pages of up to 64 KiB. */
_Alignas(1 << 16) unsigned char bh_marks[1 << 20];

__attribute__((constructor)) static void share_marks(void)
{
    const char *path = getenv("BANYAN_MARKS");
    if (!path)
        return;
    const int file = open(path, O_RDWR);
    if (file < 0 || mmap(bh_marks, sizeof bh_marks, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_FIXED,
                         file, 0) == MAP_FAILED) {
        perror(path);
        exit(EXIT_FAILURE);
    }
    close(file);
}
