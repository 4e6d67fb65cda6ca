/* A host program's locale must not reach what the library reads or writes: decimal marks, the case
 * of "I", and the language of the system's messages. */
#ifndef THRONG_ENGINE_SUPPORT_C_LOCALE_H
#define THRONG_ENGINE_SUPPORT_C_LOCALE_H

#include <locale.h>

/* Gives the calling thread's locale before. */
locale_t throng_enter_c_locale(void);

static inline void restore_locale(const locale_t *before) { uselocale(*before); }

/* To the end of the block, and for this thread alone. Jansson needs it too: it aborts on a decimal
 * mark of several bytes, and where two threads in it have different marks. */
#define IN_C_LOCALE                                                                                \
    [[gnu::cleanup(restore_locale), maybe_unused]] const locale_t hosts_locale =                   \
        throng_enter_c_locale()

#endif
