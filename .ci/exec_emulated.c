/* Criterion runs each test by executing its own program again. Preloaded under QEMU, this sends
 * that through the emulator too, so the machine's kernel need not know the format. */
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

int execve(const char *path, char *const argv[], char *const envp[]) {
    char *all[256] = {getenv("EMULATOR"), (char *)path};
    for (int i = 1; argv[i] && i < 254; ++i) all[i + 1] = argv[i];
    return (int)syscall(SYS_execve, all[0], all, envp);
}
