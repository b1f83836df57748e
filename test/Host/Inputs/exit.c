/* exit FILE OPTION...: returns from main while another thread compiles, again
 * and again. In some runs, an exit handler then joins that thread. */

#include <nvvmify/nvvmify.h>

#include <poll.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static nvvmify_program Program;
static pthread_t Thread;
static atomic_int Compiles, Stop;

static void *keepCompiling(void *Unused) {
  (void)Unused;
  for (nvvmify_artifact Cubin; !Stop; ++Compiles)
    if (nvvmify_program_compile(Program, "cubin", &Cubin) ||
        nvvmify_artifact_destroy(Cubin)) {
      puts(nvvmify_error_message());
      abort();
    }
  return NULL;
}

static void join(void) {
  Stop = 1;
  pthread_join(Thread, NULL);
}

int main(int Count, char **Values) {
  if (getpid() % 3 == 0)
    atexit(join);
  if (nvvmify_program_create((const char **)Values + 2, Count - 2, &Program) ||
      nvvmify_program_add_file(Program, Values[1], 0) ||
      pthread_create(&Thread, NULL, keepCompiling, NULL))
    return 1;
  /* Some runs end while the libraries load. */
  while (getpid() % 5 && !Compiles)
    poll(NULL, 0, 1);
  poll(NULL, 0, getpid() % 23);
  return 0;
}
