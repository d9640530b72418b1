// Threads that wait for the kernel or the disk while the program goes on. They never run the DLL's code.
#include "host/os/posix.h"

#include <signal.h>

b32 StartHelperThread(pthread_t *Joinable, void *(*Function)(void *), void *Argument) {
    pthread_t Detached;
    sigset_t All, Before;
    sigfillset(&All);
    pthread_sigmask(SIG_SETMASK, &All, &Before);
    b32 IsStarted = pthread_create(Joinable ? Joinable : &Detached, NULL, Function, Argument) == 0;
    pthread_sigmask(SIG_SETMASK, &Before, NULL);
    if (IsStarted && !Joinable)
        pthread_detach(Detached);
    return IsStarted;
}
