/* A generator that seeds itself with time(0) would print one input for a whole second. So each
   seed sees a clock that is shifted by an amount of its own. */
#include <stdlib.h>
#include <time.h>

#ifdef __cplusplus
extern "C" {
#endif
time_t __real_time(time_t *);

time_t __wrap_time(time_t *place) {
    const char *shift = getenv("GRIDJUDGE_CLOCK_SHIFT");
    time_t now = __real_time(0) - (shift ? atol(shift) * 1009 : 0);
    if (place) *place = now;
    return now;
}
#ifdef __cplusplus
}
#endif
